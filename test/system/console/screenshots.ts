// Takes the pictures in docs/images. After `npm run build`: npx tsx test/system/console/screenshots.ts
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';

const server = spawn(process.execPath, ['dist/services/cli/main.js', 'console']);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.5 });
  const say = async (text: string) => {
    await page.fill('#command', text);
    await page.keyboard.press('Enter');
    await page.locator('.said', { hasText: text }).waitFor();
  };
  await page.goto(String((await once(server.stdout, 'data'))[0]));
  await say('左转90度');
  await page.locator('.reply [data-tone=done]').waitFor();
  await say('200メートル進んで');
  await say('go to the loading dock');
  await page.locator('.steps li:nth-child(6)[data-status=running]').waitFor({ timeout: 120_000 });
  await page.locator('#tabs [value=sequence]').click();
  await page.evaluate('scrollTo(0, 0)');
  await page.mouse.move(0, 0);
  await page.waitForTimeout(2_000);
  await page.screenshot({
    path: 'docs/images/console.png',
    fullPage: true,
    clip: { x: 0, y: 0, width: 1440, height: 1160 },
  });

  await page.setViewportSize({ width: 375, height: 740 });
  await page.getByRole('button', { name: 'go2' }).click();
  await page.locator('.dog').waitFor();
  await say('お座り');
  await page.locator('.dog[data-posture=sitting]').waitFor();
  await page.waitForTimeout(800);
  await page.evaluate('scrollTo(0, 0)');
  await page.screenshot({ path: 'docs/images/console-phone.png' });
} finally {
  await browser.close();
  server.kill();
}
