"""Unitree's own RPC server and message types, on the loopback interface alone. See check.ts."""

import json
import sys
import time

from unitree_sdk2py.core import channel
from unitree_sdk2py.idl.default import unitree_go_msg_dds__LowState_, unitree_go_msg_dds__SportModeState_
from unitree_sdk2py.idl.unitree_go.msg.dds_ import LowState_, SportModeState_
from unitree_sdk2py.rpc.server import Server

# The SDK's own configuration uses multicast.
channel.ChannelConfigHasInterface = """<CycloneDDS><Domain Id="any">
  <General>
    <Interfaces><NetworkInterface address="127.0.0.1"/></Interfaces>
    <AllowMulticast>false</AllowMulticast>
  </General>
  <Discovery><ParticipantIndex>auto</ParticipantIndex><Peers><Peer address="127.0.0.1"/></Peers></Discovery>
</Domain></CycloneDDS>"""
channel.ChannelFactoryInitialize(int(sys.argv[1]), "lo")

moves = []


def move(parameter):
    moves.append(json.loads(parameter))
    return 0, ""


def dance(_parameter):
    time.sleep(2)
    return 0, ""


def serve(name, handlers):
    server = Server(name)
    server._SetApiVersion("1.0.0.1")
    for api_id, handler in handlers.items():
        server._RegistHandler(api_id, handler, False)
    server.Start(True)
    return server


servers = [
    serve("sport", {1003: lambda _: (0, json.dumps(moves)), 1008: move, 1016: lambda text: (0, text), 1022: dance}),
    serve("vui", {1005: lambda text: (0, "vui " + text)}),
]

sport = unitree_go_msg_dds__SportModeState_()
sport.error_code, sport.mode, sport.progress, sport.body_height, sport.yaw_speed = 1013, 3, 0.5, 0.25, -0.75
sport.imu_state.rpy, sport.position, sport.velocity = [0.125, -0.25, 1.5], [1, -2, 3], [0.5, -0.25, 0]
sport.range_obstacle = [1, 2, 3, 4]
low = unitree_go_msg_dds__LowState_()
low.bms_state.soc = 73
for index, motor in enumerate(low.motor_state):
    motor.temperature = 30 + index

sport_topic = channel.ChannelPublisher("rt/lf/sportmodestate", SportModeState_)
low_topic = channel.ChannelPublisher("rt/lf/lowstate", LowState_)
sport_topic.Init()
low_topic.Init()
while True:
    sport.stamp.sec, sport.stamp.nanosec = divmod(time.time_ns(), 10**9)
    sport_topic.Write(sport)
    low_topic.Write(low)
    time.sleep(0.05)
