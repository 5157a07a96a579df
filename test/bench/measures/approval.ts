import { contest, rounded, type Row } from '../contest.js';

/** From text to a checked plan, its approval, the driver's call and the outcome. */
export async function measure(): Promise<Row[]> {
  const [reins, agents, langgraph] = await contest(['reins-approval'], ['openai-agents'], ['langgraph']);
  const against = (peer: string, { us }: { us: number }, times: number): Row => ({
    measure: `Approval, against ${peer}`,
    found: `${rounded(us / reins.us)} times as fast (${rounded(reins.us)} µs, ${rounded(us)} µs)`,
    target: `at least ${times}`,
    met: us / reins.us >= times,
  });
  return [against('@openai/agents', agents, 3), against('@langchain/langgraph', langgraph, 12)];
}
