import type { Order, Update } from '../protocol.js';
import { drawControls, listenToControls } from './controls.js';
import { chooseFirstLanguage, drawFrame, shownPane } from './frame.js';
import { Link } from './link.js';
import { Model } from './model.js';
import type { ModuleLink, PageModule } from './module.js';
import { MODULES } from './modules.js';
import { clearNotice, drawNotice, notify, notifyUnconfirmed } from './notice.js';
import { language } from './texts.js';

let model: Model | undefined;
let isLost = false;
let isDue = false;
let toldView = '';

/** A part that fails does not keep the others from their work. */
function attempt(work: () => void): void {
  try {
    work();
  } catch (error) {
    reportError(error);
  }
}

function tellView(): void {
  const view = { language: language(), entry: model?.shown?.number, hasCharts: shownPane() === 'charts' };
  if (JSON.stringify(view) !== toldView && link.send({ type: 'view', view })) toldView = JSON.stringify(view);
}

function draw(): void {
  isDue = false;
  const page = model && { model, canAct: !isLost && !model.setup.watchOnly };
  drawControls(page, isLost);
  drawFrame(change);
  drawNotice();
  if (page) for (const module of modules) attempt(() => module.draw(page));
  tellView();
}

function change(changes?: Parameters<ModuleLink['change']>[0]): void {
  if (model) Object.assign(model, changes);
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

function order(given: Order): boolean {
  const isSent = link.order(given);
  if (isSent) clearNotice();
  else notify({ code: 'notSent' });
  const isCommand = given.type === 'submit' || given.type === 'propose';
  change(isCommand ? { picked: undefined, cursor: undefined } : {});
  return isSent;
}

function updated(update: Update): void {
  const { setup, notice, extension } = update;
  if (setup) [model, toldView] = [new Model(setup), ''];
  if (notice) notify(notice);
  model?.apply(update);
  isLost = model?.facts.isClosed ?? false;
  if (extension) attempt(() => modules.find(({ name }) => name === extension.name)?.receive?.(extension.data));
  change();
}

function lost(unconfirmed: Order[]): void {
  isLost = true;
  notifyUnconfirmed(unconfirmed);
  for (const module of modules) attempt(() => module.lost?.());
  change();
}

chooseFirstLanguage();
const link = new Link({ updated, lost });
listenToControls(order, () => model?.status.running !== undefined);
const modules = MODULES.map((make) => {
  const module: PageModule = make({
    order,
    change,
    send: (data) => link.send({ type: 'extension', name: module.name ?? '', data }),
    sendBinary: (frame) => link.send(frame),
  });
  return module;
});
addEventListener('resize', () => change());
draw();
