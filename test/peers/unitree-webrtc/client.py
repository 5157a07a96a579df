"""The unitree_webrtc_connect client, against our test peer. See check.ts."""

import asyncio
import json
import sys

import loopback  # noqa: F401
from unitree_webrtc_connect import RTC_TOPIC, UnitreeWebRTCConnection, WebRTCConnectionMethod, unitree_auth

port, key = int(sys.argv[1]), sys.argv[2]
# It would otherwise try a port that the peer is not on.
unitree_auth._probe_tcp_port = lambda _ip, candidate: candidate == port


async def main():
    robot = UnitreeWebRTCConnection(WebRTCConnectionMethod.LocalSTA, ip="127.0.0.1", aes_128_key=key)
    await robot.connect()
    topics = robot.datachannel.pub_sub
    states = asyncio.Queue()
    topics.subscribe(RTC_TOPIC["LOW_STATE"], states.put_nowait)
    battery = (await states.get())["data"]["bms_state"]["soc"]
    response = await topics.publish_request_new(RTC_TOPIC["SPORT_MOD"], {"api_id": 1})
    await robot.disconnect()
    print(json.dumps({"battery": battery, "code": response["data"]["header"]["status"]["code"]}))


asyncio.run(asyncio.wait_for(main(), 40))
