import { describe, expect, it } from 'vitest';
import { game, room, thing } from './game.js';

describe('the level, as a player first meets it', () => {
  it('walks to the console', async () => {
    const { say, sent, world } = game();
    const outcome = await say('去控制台');
    expect(outcome.decision).toMatchObject({ verdict: 'execute', risk: 'none' });
    expect(outcome.decision.confidence).toBeGreaterThanOrEqual(0.8);
    expect(sent).toEqual(['move console']);
    expect(world.state().jack_position).toEqual([0, 0, 4]);
    expect(outcome.reply).toBe('我到控制台了。');
  });

  it('asks where "over there" is, and offers what is near', async () => {
    const { say, sent } = game();
    const { question } = await say('去那边');
    expect(question?.options).toContain('控制台');
    expect(question?.prompt).toContain('控制台');
    expect(sent).toEqual([]);
    await say('控制台');
    expect(sent).toEqual(['move console']);
  });

  it('refuses to open the live power box, and says what would make it safe', async () => {
    const { say, sent } = game();
    const outcome = await say('打开配电箱');
    expect(outcome).toMatchObject({ status: 'refused', decision: { risk: 'critical' } });
    expect(outcome.reply).toMatch(/触电.*切断电源.*绝缘工具/);
    expect(outcome.decision.suggestions).toContain('跟船员说话');
    expect(sent).toEqual([]);
  });

  it('refuses to use a keycard that Jack does not have', async () => {
    const { say, sent } = game();
    const outcome = await say('用钥匙卡开门');
    expect(outcome).toMatchObject({ status: 'refused', decision: { steps: [{ target: 'main_door' }] } });
    expect(outcome.reply).toContain('需要钥匙卡，但我没有携带');
    expect(sent).toEqual([]);
  });

  it('pulls the lever with a warning, and the bridge comes down', async () => {
    const { say, world } = game();
    const outcome = await say('拉下那个杠杆');
    expect(outcome).toMatchObject({ status: 'done', decision: { verdict: 'execute', risk: 'medium' } });
    expect(outcome.reply).toMatch(/可能会影响吊桥/);
    expect(outcome.reply).toMatch(/我拉下了杠杆.*吊桥正在下降，请小心/);
    expect(world.state().nearby_objects.find(({ id }) => id === 'bridge')?.open).toBe(true);
  });
});

describe('naming a target', () => {
  it.each([
    ['去门口', ['主门', '侧门'], '侧门'],
    ['去门那里', ['主门', '侧门'], '第二个'],
    ['go to the door', ['main door', 'side door'], 'the side one'],
    ['go to the door', ['main door', 'side door'], 'walk to the side door'],
    ['ドアまで行って', ['メインドア', 'サイドドア'], '2番目'],
  ])('"%s" lists %j, and "%s" ends with Jack at the side door', async (command, options, answer) => {
    const { say, sent, world } = game();
    expect((await say(command)).question?.options).toEqual(options);
    expect(sent).toEqual([]);
    await say(answer);
    expect(sent).toEqual(['move side_door']);
    expect(world.state().jack_position).toEqual([7, 0, 1]);
  });

  it.each([
    ['go to the consoel', 'console'],
    ['去空制台', '控制台'],
    ['ロッキーまで行け', 'ロッカー'],
  ])('offers the near miss in "%s", and does not go', async (command, meant) => {
    const { say, sent } = game();
    const outcome = await say(command);
    expect(outcome.reply).toContain(meant);
    expect(sent).toEqual([]);
  });

  it('takes "it" for the last target', async () => {
    const { say, sent } = game();
    await say('go to the side door');
    await say('open it');
    expect(sent).toEqual(['move side_door', 'open side_door']);
  });

  it.each(['打开台灯再关掉', '打开台灯，然后关掉'])(
    'does not take the first verb of "%s" for the last target',
    async (text) => {
      const { say, sent } = game(room([thing('lamp', { name: '台灯' }), thing('safe', { name: '保险柜' })]));
      await say('检查保险柜');
      await say(text);
      expect(sent).toEqual(['examine safe', 'switch_on lamp', 'switch_off lamp']);
    },
  );

  it.each(['hold it', 'cut it out', 'knock it off', 'forget it'])('"%s" is a stop, whatever "it" was', async (text) => {
    const { say, sent } = game();
    await say('look at the lever');
    expect((await say(text)).decision.verdict).toBe('stop');
    expect(sent).toEqual(['examine lever']);
  });

  it('knows an object that came into the world since the last command', async () => {
    const { say, sent, world } = game();
    expect((await say('look at the goat')).status).not.toBe('done');
    world.setState?.({ nearby_objects: [{ id: 'g1', name: 'mountain goat', position: [1, 0, 1] }] });
    await say('look at the goat');
    expect(sent).toEqual(['examine g1']);
  });
});
