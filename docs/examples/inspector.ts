import { createEngine } from 'reins';
import { cart } from 'reins/cart';
import { serveInspector } from 'reins/inspect';

const inspector = await serveInspector();
const engine = createEngine({ body: cart(), inspect: inspector.inspect });
console.log(inspector.url);

await engine.submit('move forward 5 m');
