import { createEngine } from 'reins';
import { serveConsole, traceCharts } from 'reins/console';
import { go2 } from 'reins/go2';

const body = go2();
const trace = traceCharts();
const engine = createEngine({ body, inspect: trace });
const page = await serveConsole(engine, { body, trace, simulated: true });
console.log(page.url);

await page.firstPage;
await engine.agent('greeter').submit('wave');
