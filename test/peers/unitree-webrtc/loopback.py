"""Imported first, it keeps aiortc and unitree_webrtc_connect on the loopback interface, with no STUN and no discovery."""

import os
import sys
import types

import aioice.ice

os.environ["no_proxy"] = "127.0.0.1"
# No sound is played, so PortAudio need not be installed.
sys.modules["sounddevice"] = types.ModuleType("sounddevice")
aioice.ice.get_host_addresses = lambda use_ipv4, use_ipv6: ["127.0.0.1"]

from aiortc import RTCConfiguration  # noqa: E402
from unitree_webrtc_connect import webrtc_driver  # noqa: E402

NO_SERVERS = RTCConfiguration(iceServers=[])
webrtc_driver.UnitreeWebRTCConnection.create_webrtc_configuration = lambda *_: NO_SERVERS
webrtc_driver.discover_ip_sn = None
