// A program that walks the robot and never closes its engine. The line "exit" or "throw" ends it in that way.
import { createEngine } from 'reins';
import { go2 } from 'reins/go2';
import { openDriver } from '../../../dist/services/drivers/go2/open.js';

process.stdin.on('data', (line) => {
  if (String(line).trim() === 'exit') process.exit(0);
  throw new Error('The host has a bug');
});
await createEngine({ body: go2({ driver: await openDriver(process.argv[2]) }) }).submit('walk forward 5 meters');
