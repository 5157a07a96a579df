import { createEngine } from 'reins';
import { go2 } from 'reins/go2';

const engine = createEngine({ body: go2() }); // no driver given, so the simulator
console.log((await engine.submit('座ってから手を振って')).reply); // sits, rises, waves

const { question } = await engine.submit('walk forward 50 cm fast');
console.log(question.prompt); // too fast to run unasked
console.log((await engine.answer(question.id, true)).reply);
await engine.close();
