// The process that the robots live in. It does what its parent asks, and ends with it.
import { createRobot } from './robot.js';

const robots = new Map<number, any>();

async function serve({ id, robot, method, argument }: any) {
  if (method === 'create') robots.set(robot, await createRobot(argument));
  process.send?.({ id, result: robots.get(robot)[method === 'create' ? 'port' : method](argument) });
}

process.on('message', (request) => void serve(request));
process.on('disconnect', () => process.exit());
