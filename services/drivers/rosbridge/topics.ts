import * as z from 'zod';
import type { RosbridgeClient } from './client.js';

const topicsSchema = z.object({ topics: z.array(z.string()), types: z.array(z.string()) });

/** Each topic's type, without ROS 2's `/msg/`. Undefined when the robot runs no `rosapi` node to ask. */
export async function listTopics(client: RosbridgeClient): Promise<Map<string, string> | undefined> {
  const { data } = topicsSchema.safeParse(await client.call('/rosapi/topics').catch(() => undefined));
  return data && new Map(data.topics.map((topic, index) => [topic, data.types[index]?.replace('/msg/', '/') ?? '']));
}
