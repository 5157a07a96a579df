"""Answers the offer on standard input with aiortc, and validates as unitree_webrtc_connect expects. See check.ts."""

import asyncio
import json
import sys

from loopback import NO_SERVERS
from aiortc import RTCPeerConnection, RTCSessionDescription
from unitree_webrtc_connect.msgs.validation import WebRTCDataChannelValidaton


def serve(channel):
    def receive(text):
        message = json.loads(text)
        if message.get("data") == WebRTCDataChannelValidaton.encrypt_key("a challenge"):
            channel.send(json.dumps({"type": "validation", "data": "Validation Ok."}))
        elif message["type"] == "subscribe":
            channel.send(json.dumps({"type": "msg", "topic": message["topic"], "data": "from aiortc"}))

    channel.on("message", receive)
    channel.send(json.dumps({"type": "validation", "data": "a challenge"}))


async def main():
    connection = RTCPeerConnection(NO_SERVERS)
    connection.on("datachannel", serve)
    await connection.setRemoteDescription(RTCSessionDescription(sys.stdin.read(), "offer"))
    await connection.setLocalDescription(await connection.createAnswer())
    print(json.dumps(connection.localDescription.sdp), flush=True)
    await asyncio.sleep(60)


asyncio.run(main())
