import koffi from 'koffi';
import { Domain } from '../../../services/drivers/go2/dds/domain.js';
import { loadCyclone } from '../../../services/drivers/go2/dds/library.js';
import * as types from '../../../services/drivers/go2/dds/messages.js';
import { networkConfig } from '../../../services/drivers/go2/dds/network.js';
import type { Front, Receive } from './front.js';

const RELIABLE = 1;
const FOR_EVER = 2n ** 63n - 1n;

/** A robot sends more than Reins declares. */
const withTail = ({ name, fields }: types.MessageType, tail: object) => ({ name, fields: { ...fields, ...tail } });

/** Real CycloneDDS, on the loopback interface and with no multicast. */
export async function ddsFront(receive: Receive): Promise<Front> {
  // Domains up to 100 have ports below the ephemeral range. The id keeps peers that run at once apart.
  const id = 1 + (process.pid % 100);
  const library = koffi.load('libddsc.so.0debian');
  const dds = await loadCyclone();
  // A reliable reader, as ROS 2 makes, asks again for what it missed: the harder case for "nothing is replayed".
  const createQos = () => {
    const qos = dds.createQos();
    library.func('void dds_qset_reliability(void *, int, int64_t)')(qos, RELIABLE, 0);
    return qos;
  };
  const domain = new Domain({ ...dds, createQos }, id, networkConfig('127.0.0.1'));
  const response = withTail(types.responseType, { binary: 'bytes' });
  const writers = Object.fromEntries(
    Object.entries({
      'rt/api/sport/response': response,
      'rt/api/vui/response': response,
      'rt/lf/sportmodestate': withTail(types.sportStateType, { foot_position_body: ['float32', 26] }),
      'rt/lf/lowstate': withTail(types.lowStateType, { wireless_remote: ['uint8', 128] }),
    }).map(([topic, type]) => [topic, domain.writer(topic, type)]),
  );
  for (const service of ['sport', 'vui'] as const) {
    const reader = domain.reader(`rt/api/${service}/request`, types.requestType, 100);
    setInterval(() => reader.take().forEach((request: any) => receive(service, { ...request, binary: [] })), 5);
  }

  const participant = [0];
  library.func('int dds_lookup_participant(uint32_t, _Out_ int *, size_t)')(id, participant, 1);
  const setDeafMute = library.func('int dds_domain_set_deafmute(int, bool, bool, int64_t)');
  return {
    url: `dds://lo?domain=${id}`,
    publish: (topic, message) => writers[topic]!.write(message),
    cut: () => setDeafMute(participant[0], true, true, FOR_EVER),
    mend: () => setDeafMute(participant[0], false, false, FOR_EVER),
  };
}
