import { fileURLToPath } from 'node:url';
import { expect, type LabDriver } from 'fabric-lab/playwright';

export const labFile = (name: string) => fileURLToPath(new URL(`labs/${name}.lab.yaml`, import.meta.url));

export function expectWithin(actual: number | undefined, expected: number, percent: number) {
  expect(actual).toBeGreaterThanOrEqual(expected * (1 - percent / 100));
  expect(actual).toBeLessThanOrEqual(expected * (1 + percent / 100));
}

/** Pixels that the traffic canvas has painted. */
export function trafficPixels(lab: LabDriver) {
  return lab.page.locator('canvas.topo-traffic').evaluate((canvas: HTMLCanvasElement) => {
    const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    return pixels.filter((value, index) => index % 4 === 3 && value > 0).length;
  });
}

export async function shownMbPerSec(lab: LabDriver, workload: string) {
  const text = await lab.element('workload', workload).textContent();
  return Number(text?.replace(workload, '').replaceAll(',', '').replace(' MB/s', ''));
}

export async function type(lab: LabDriver, field: string, text: string) {
  const input = lab.inspector.getByRole('textbox', { name: field, exact: true });
  await input.fill(text);
  await input.press('Enter');
}
