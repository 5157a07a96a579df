import * as z from 'zod';

const RISKS = ['none', 'low', 'medium', 'high', 'critical'] as const;
export const riskSchema = z.enum(RISKS);
export type Risk = z.infer<typeof riskSchema>;

export const isRiskier = (risk: Risk, than: Risk): boolean => RISKS.indexOf(risk) > RISKS.indexOf(than);

export const highestRisk = (risks: readonly Risk[]): Risk =>
  risks.reduce((highest, risk) => (isRiskier(risk, highest) ? risk : highest), 'none');
