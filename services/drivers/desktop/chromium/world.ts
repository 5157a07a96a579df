import { randomUUID } from 'node:crypto';
import type { CDPSession } from 'playwright-core';
import { StepFailedError } from '../../../../actors/body/driver.js';
import { reportInputs } from './in-page.js';

/** Runs the functions of in-page.ts in a page, apart from its own scripts. */
export class World {
  /** New for each session, so that what an earlier one left in the page is never heard twice. */
  readonly name = `reins${randomUUID().slice(0, 8)}`;

  constructor(
    private readonly cdp: CDPSession,
    private readonly frameId: string,
  ) {}

  /** Hears the input to this document, and to each one that takes its place. */
  async listen(hear: (heard: string) => void): Promise<void> {
    const { cdp, name } = this;
    cdp.on('Runtime.bindingCalled', (call) => call.name === name && hear(call.payload));
    const source = `(${reportInputs.toString()})(${JSON.stringify(name)})`;
    await Promise.all([
      cdp.send('Runtime.enable'),
      cdp.send('Page.enable'),
      cdp.send('Runtime.addBinding', { name, executionContextName: name }),
      cdp.send('Page.addScriptToEvaluateOnNewDocument', { source, worldName: name, runImmediately: true }),
    ]);
  }

  async run<Values extends unknown[]>(run: (...values: Values) => void, ...values: Values): Promise<void> {
    await this.#call({ executionContextId: await this.#context() }, run.toString(), values);
  }

  async runOn<Values extends unknown[], Result>(node: number, run: (this: never, ...values: Values) => Result, ...values: Values): Promise<Result> {
    const executionContextId = await this.#context();
    const { object } = await this.cdp.send('DOM.resolveNode', { backendNodeId: node, executionContextId }).catch(() => {
      throw new StepFailedError('element_gone');
    });
    const { objectId = '' } = object;
    const result = await this.#call<Result>({ objectId }, run.toString(), values);
    this.cdp.send('Runtime.releaseObject', { objectId }).catch(() => {});
    return result;
  }

  async #context(): Promise<number> {
    const { frameId, name: worldName } = this;
    return (await this.cdp.send('Page.createIsolatedWorld', { frameId, worldName })).executionContextId;
  }

  async #call<Result>(where: { objectId: string } | { executionContextId: number }, functionDeclaration: string, values: unknown[]): Promise<Result> {
    const { result, exceptionDetails } = await this.cdp.send('Runtime.callFunctionOn', {
      ...where,
      functionDeclaration,
      arguments: values.map((value) => ({ value })),
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }
}
