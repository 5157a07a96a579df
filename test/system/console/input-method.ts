import type { Page } from 'puppeteer-core';
import type { BrowserName } from './launch.js';

/** An input method, at work in the element that has the focus. */
interface InputMethod {
  compose(text: string): Promise<unknown>;
  /** A key that the input method takes for itself. */
  key(code: 'Enter' | 'Escape'): Promise<unknown>;
  /** Ends the composition with Enter. */
  commit(text: string): Promise<unknown>;
}

const TAKEN = 229;

async function inChromium(page: Page): Promise<InputMethod> {
  const session = await page.createCDPSession();
  return {
    compose: (text) =>
      session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length }),
    key: (code) =>
      session.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key: 'Process',
        code,
        windowsVirtualKeyCode: TAKEN,
      }),
    async commit(text) {
      await session.send('Input.insertText', { text });
      // Safari sends the Enter that ended the composition after it has ended.
      await session.send('Input.dispatchKeyEvent', {
        type: 'keyDown',
        key: 'Enter',
        text: '\r',
        windowsVirtualKeyCode: TAKEN,
      });
    },
  };
}

/** WebDriver has no input method. Firefox's own tests use its text input processor, which only its window can reach. */
async function inFirefox(page: Page): Promise<InputMethod> {
  const { connection } = page.browser() as any;
  const { result } = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  async function run(expression: string): Promise<void> {
    const target = { context: result.contexts[0].context };
    const reply = await connection.send('script.evaluate', { expression, target, awaitPromise: false });
    if (reply.result.type !== 'success') throw new Error(reply.result.exceptionDetails.text);
  }
  const keyEvent = (code: string) => `new KeyboardEvent('', { key: '${code}', code: '${code}' })`;
  await run(`gBrowser.selectedBrowser.focus();
    window.method = Cc['@mozilla.org/text-input-processor;1'].createInstance(Ci.nsITextInputProcessor);
    method.beginInputTransactionForTests(window)`);
  return {
    compose: (text) =>
      run(`method.setPendingCompositionString('${text}');
        method.appendClauseToPendingComposition(${text.length}, method.ATTR_RAW_CLAUSE);
        method.flushPendingComposition()`),
    key: (code) => run(`method.keydown(${keyEvent(code)}); method.keyup(${keyEvent(code)})`),
    commit: (text) => run(`method.commitCompositionWith('${text}', ${keyEvent('Enter')})`),
  };
}

export const composition = (browser: BrowserName, page: Page): Promise<InputMethod> =>
  browser === 'Firefox' ? inFirefox(page) : inChromium(page);
