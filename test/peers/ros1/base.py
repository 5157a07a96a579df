"""A cart as a ROS 1 node: noisy odometry, 100 ms of delay, and its last speed kept for ever.

Usage: base.py NAMESPACE Twist|TwistStamped. It prints its true pose and speed as JSON lines.
"""

import json
import math
import random
import sys
import time
from collections import deque

import rospy
from geometry_msgs import msg as geometry
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState, LaserScan

DELAY_S = 0.1
namespace, kind = sys.argv[1:3]
pending = deque()


def take(message):
    if kind == "TwistStamped":
        # ROS 2's controllers drop a command with an old stamp, so this one does too.
        if abs((rospy.Time.now() - message.header.stamp).to_sec()) > 0.5:
            return
        message = message.twist
    pending.append((time.monotonic() + DELAY_S, message.linear.x, message.angular.z))


rospy.init_node("base", anonymous=True)
rospy.Subscriber(f"{namespace}/cmd_vel", getattr(geometry, kind), take, tcp_nodelay=True)
odom = rospy.Publisher(f"{namespace}/odom", Odometry, queue_size=1)
scan = rospy.Publisher(f"{namespace}/scan", LaserScan, queue_size=1)
battery = rospy.Publisher(f"{namespace}/battery_state", BatteryState, queue_size=1)
noise = random.Random(1)
x = y = yaw = speed = turn = 0.0
then = time.monotonic()

while not rospy.is_shutdown():
    time.sleep(0.05)
    now = time.monotonic()
    x += speed * math.cos(yaw) * (now - then)
    y += speed * math.sin(yaw) * (now - then)
    yaw += turn * (now - then)
    then = now
    while pending and pending[0][0] <= now:
        _, speed, turn = pending.popleft()

    position = Odometry()
    pose, heard = position.pose.pose, yaw + noise.gauss(0, 0.005)
    pose.position.x, pose.position.y = x + noise.gauss(0, 0.005), y + noise.gauss(0, 0.005)
    pose.orientation.z, pose.orientation.w = math.sin(heard / 2), math.cos(heard / 2)
    ranges = [{0: math.inf, 7: math.nan}.get(beam % 20, 4.0) for beam in range(360)]
    laser = LaserScan(angle_increment=math.radians(1), range_min=0.1, range_max=12, ranges=ranges)
    position.header.stamp = laser.header.stamp = rospy.Time.now()
    odom.publish(position)
    scan.publish(laser)
    battery.publish(BatteryState(percentage=0.8, voltage=12.1))
    truth = {"x_cm": x * 100, "y_cm": y * 100, "heading_deg": math.degrees(yaw), "speed": speed, "turn": turn}
    print(json.dumps(truth), flush=True)
