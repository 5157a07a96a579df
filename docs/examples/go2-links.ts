// Stands a real Go2 up. Give it a link and an address: dds eth0, webrtc HOST, or rosbridge rosbridge://HOST:PORT.
import { createEngine } from 'reins';
import { go2Dds } from 'reins/drivers/dds';
import { go2Rosbridge } from 'reins/drivers/rosbridge';
import { go2Webrtc } from 'reins/drivers/webrtc';
import { go2 } from 'reins/go2';

const [link, address = ''] = process.argv.slice(2);

function chooseDriver() {
  if (link === 'dds') return go2Dds({ interface: address });
  if (link === 'webrtc') return go2Webrtc({ host: address, deviceKey: process.env.UNITREE_AES_128_KEY });
  return go2Rosbridge(address);
}

const engine = createEngine({ body: go2({ driver: chooseDriver() }) });
const outcome = await engine.submit('stand up');
console.log(outcome.reply);
await engine.close();
