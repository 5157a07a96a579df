import * as z from 'zod';
import type { Params, Step } from '../../../guards/step.js';
import type { ShapeDefinition } from '../../body/definition.js';

/** How a body moves along one side of a figure, and turns at its corner. `speed` is the one that was said, if any. */
interface Moves {
  forward(params: { distance_cm: number; speed?: string }): Step;
  turn(side: 'left' | 'right', angle_deg: number): Step;
}

const params = z.object({
  distance_cm: z.number(),
  side: z.enum(['left', 'right']).default('left'),
  speed: z.string().optional(),
});

const EN_WAY =
  '[clockwise{side=right}|<anticlockwise>{side=left}|(to the|turning) (left{side=left}|right{side=right})]';
const ZH_WAY = '[<clockwise>{side=right}|<anticlockwise>{side=left}]';
const JA_WAY = '[<clockwise>{side=right}|<anticlockwise>{side=left}]';
const SIDE = '{distance_cm:length}';

function polygon(corners: number, { en, zh, ja }: Record<'en' | 'zh' | 'ja', string>, moves: Moves): ShapeDefinition {
  const verb = '(drive|walk|go|move|trace [out]|make|do|draw|follow) [in|around|round|along] (a|an|one)';
  return {
    params,
    say: {
      en: [
        `${verb} ${EN_WAY} [${SIDE}] ${en} [path|pattern|shape] ${EN_WAY}`,
        `${verb} ${en} (of ${SIDE}|[with|of] (sides|a side|side length|side) [of] ${SIDE}|[with|of] ${SIDE} (sides|(on each|on a|per|a|each) side)) ${EN_WAY}`,
      ],
      zh: [
        `${ZH_WAY}(走|开|绕|画|跑|行驶)[出][[一]个][[边长[为|是]|每边]${SIDE}[见方|长][的]]${zh}[路线]`,
        `${ZH_WAY}(沿[着]|绕[着]|按)[[一]个][[边长[为|是]]${SIDE}[的]]${zh}(走|开|行驶)[一圈]`,
      ],
      ja: [
        `${JA_WAY}[[(一辺|1辺)[が]]${SIDE}[四方|角]の]${ja}(を|に)${JA_WAY}([描いて|描くように](走<る>|歩<く>|進<む>|動<く>|回<る>|(移動|走行|一周)[<する>])|描<く>)`,
      ],
    },
    steps(given: Params) {
      const { side, ...along } = params.parse(given);
      return Array.from({ length: corners }, () => [moves.forward(along), moves.turn(side, 360 / corners)]).flat();
    },
  };
}

/** Figures on the floor. Each ends where it began, facing the same way, and goes round to the left unless told. */
export const floorShapes = (moves: Moves): Record<string, ShapeDefinition> => ({
  square: polygon(4, { en: 'square', zh: '(正方形|方形|四方形)', ja: '(正方形|四角[形])' }, moves),
  triangle: polygon(3, { en: 'triangle', zh: '[正|等边]三角形', ja: '[正]三角[形]' }, moves),
});
