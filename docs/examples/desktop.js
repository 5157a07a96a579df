import { createEngine } from 'reins';
import { desktop } from 'reins/desktop';
import { desktopX11 } from 'reins/drivers/x11';

const driver = await desktopX11({ windows: ['Compose'] });
const engine = createEngine({ body: desktop({ driver }) });

console.log((await engine.submit('type "Lunch on Friday?" into Subject, then click Save')).status); // done
console.log((await engine.submit('type "hunter2" into Password')).status); // refused

const { question } = await engine.submit('click Delete');
console.log((await engine.answer(question.id, false)).status); // declined

await engine.close();
