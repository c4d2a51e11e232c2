// The promises of the fixture itself.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { openLab } from 'fabric-lab';
import * as fixture from 'fabric-lab/playwright';
import { expect, type LabDocument, test } from 'fabric-lab/playwright';
import { LabDriver } from '../app/fixture/driver.ts';
import { browserShell } from '../app/fixture/shells.ts';

const LAB: LabDocument = {
  fabriclab: 1,
  name: 'Paced',
  devices: { db1: { model: 'ideal-host' }, sw1: { model: 'ideal-switch' }, flash: { model: 'ideal-array' } },
  links: [{ ends: ['db1:p0', 'sw1:0'] }, { ends: ['flash:p0', 'sw1:1'] }],
  zones: { z: ['db1:p0', 'flash:p0'] },
  volumes: { data: { array: 'flash', protocol: 'fcp', gib: 10, hosts: ['db1'] } },
  workloads: { scan: { host: 'db1', volume: 'data', blockBytes: 65536, readPercent: 70, rateIops: 2000 } },
  story: {
    title: 'Short',
    steps: [{ title: 'Steady', caption: 'It reads.', outcome: '{total.iops}', for: '300ms' }],
  },
};

const digest = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

/** What the library and the fixture can both be told. */
async function script(lab: LabDriver | ReturnType<typeof openLab>) {
  await lab.advance('130ms');
  await lab.send({ do: 'set-workload', workload: 'scan', rateIops: 4000 });
  const printed = await lab.console('sw1', 'switchshow\nsleep 0.05\nportshow 0');
  await lab.rewind('150ms');
  return { printed, figures: await lab.measure('420ms'), events: await lab.events(), view: await lab.view() };
}

test('the same script gives the same figures, pixels and video, on a fast computer or a slow one', async ({
  lab,
  browser,
  appUrl,
  viewport,
  shell,
}, info) => {
  test.skip(shell === 'electron', 'The second run is in a browser');
  const take = async (lab: LabDriver, name: string) => {
    await lab.open(LAB, { seed: 3 });
    const path = info.outputPath(`${name}.webm`);
    const video = await lab.startVideo(path, { fps: 10 });
    const results = await script(lab);
    const pictures = [digest(await lab.screenshot(info.outputPath(`${name}.png`)))];
    await lab.send({ do: 'link-down', port: 'db1:p0' });
    pictures.push(digest(await lab.screenshot()));
    await lab.send({ do: 'link-up', port: 'db1:p0' });
    await lab.present();
    pictures.push(digest(await lab.screenshot()));
    const { outcome } = await lab.finishStep();
    await video.hold('500ms');
    await video.stop();
    return { results, pictures, outcome, video: digest(readFileSync(path)) };
  };
  const first = await take(lab, 'first');
  expect(new Set(first.pictures).size).toBe(3);
  expect(first.results).toEqual(await script(openLab(LAB, { seed: 3 })));

  const context = await browser.newContext({ viewport });
  const other = await browserShell(await context.newPage(), appUrl);
  const session = await context.newCDPSession(other.page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: 2 });
  expect(await take(new LabDriver(other), 'second')).toEqual(first);

  await test.step('a browser plays it, and it lasts as long as what was filmed', async () => {
    const player = await context.newPage();
    const source = `data:video/webm;base64,${readFileSync(info.outputPath('first.webm'), 'base64')}`;
    const played = await player.evaluate(async (src) => {
      const video = Object.assign(document.createElement('video'), { src });
      const next = (type: string) => new Promise((resolve) => video.addEventListener(type, resolve));
      await Promise.race([next('loadeddata'), next('error')]);
      const frameAt = async (seconds: number) => {
        video.currentTime = seconds;
        await next('seeked');
        const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 36 });
        canvas.getContext('2d')?.drawImage(video, 0, 0, 64, 36);
        return canvas.toDataURL();
      };
      const changes = !video.error && (await frameAt(0.25)) !== (await frameAt(1.2));
      return { seconds: video.duration, width: video.videoWidth, changes };
    }, source);
    // 550 ms of the lab make 5 whole frames, the story's step 3, and the hold 5.
    expect(played).toEqual({ seconds: 1.3, width: 1280, changes: true });
  });
  await context.close();
});

test('the fixture keeps its names, opens every kind of source, and says what is wrong', async ({
  lab,
}, info) => {
  expect(Object.keys(fixture).sort()).toEqual(['expect', 'test']);
  const methods = `advance advanceUntil choose chooseFile click console element events finishStep inspector measure nowUs
    open openFile page present receiveFile rewind saveAs saveSnapshotAs screenshot send showStep snapshot startVideo
    stopPresenting view`;
  expect(methods.split(/\s+/).filter((name) => !(name in lab))).toEqual([]);

  await lab.open('fabriclab: 1\nname: Typed in');
  expect((await lab.view()).lab.name).toBe('Typed in');
  const inNode = openLab(LAB);
  inNode.advance('200ms');
  await inNode.snapshot(info.outputPath('node.labsnap'));
  await lab.open(info.outputPath('node.labsnap'));
  await lab.snapshot(info.outputPath('app.labsnap'));
  expect(await lab.measure('100ms')).toEqual(openLab(info.outputPath('node.labsnap')).measure('100ms'));
  expect(openLab(info.outputPath('app.labsnap')).nowUs()).toBe(200_000);

  await expect(lab.open('frist-zone')).rejects.toThrow('first-zone');
  await expect(lab.open('labs/none.lab.yaml')).rejects.toThrow('no such file');
  await expect(lab.advance('2')).rejects.toThrow('with its unit');
  await expect(lab.startVideo('demo.mp4')).rejects.toThrow('.webm');
});
