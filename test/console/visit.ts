import { once } from 'node:events';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import type { Language } from '../../guards/language.js';
import { Model } from '../../services/console/page/model.js';
import { PATIENTLY } from './rig.js';

export const until = (check: () => unknown) => vi.waitFor(check, PATIENTLY);

/** A page without a browser. */
export async function visit(url: string) {
  const socket = new WebSocket(url.replace('http', 'ws'));
  let beats = 0;
  const page = {
    socket,
    model: undefined as unknown as Model,
    /** Of the latest update. */
    stamp: 0,
    notices: [] as string[],
    /** What extensions have sent. */
    extended: [] as any[],
    send: (order: object) => socket.send(JSON.stringify(order)),
    leave: () => (socket.close(), once(socket, 'close')),
    /** The server has read all that was sent before. */
    async caughtUp() {
      const { length } = page.notices;
      page.send({});
      await until(() => expect(page.notices.length).toBeGreaterThan(length));
    },
    /** Opens the charts on a command, by default the one in hand, and waits for what that brings. */
    async look(entry = page.model.shown?.number, language: Language = 'en') {
      page.model.picked = entry;
      page.send({ type: 'view', view: { language, entry, hasCharts: true } });
      await page.caughtUp();
      const wanted = beats + 2;
      await until(() => expect(beats).toBeGreaterThanOrEqual(wanted));
      return page.model;
    },
  };
  socket.on('message', (data: Buffer) => {
    const update = JSON.parse(data.toString());
    page.stamp = update.stamp;
    if (update.setup) page.model = new Model(update.setup);
    if (update.notice) page.notices.push(update.notice.code);
    if (update.extension) page.extended.push(update.extension.data);
    if (update.beat && ++beats) page.send({ type: 'beat' });
    page.model.apply(update);
  });
  onTestFinished(() => socket.terminate());
  await once(socket, 'message');
  return page;
}
