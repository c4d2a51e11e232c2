import { exportName } from '../../engine/export/exhibit.ts';
import { leaveBehindHtml, TEMPLATE_FILE } from '../../engine/export/leave-behind.ts';
import type { Picture } from '../../engine/export/pictures/picture.ts';
import { platform } from '../platform/platform.ts';
import { packSnapshot } from '../snapshots/packer.ts';
import { takeSnapshot } from '../snapshots/snapshots.ts';
import { useDocument } from '../state/document.ts';
import { toast, toastError } from '../state/toasts.ts';
import { closeExport } from './state.ts';

const PNG_SCALE = 2;
/** Browsers refuse a canvas with a longer side. */
const LONGEST_SIDE_PX = 16_384;

/** Asks where to save a file that is named after the lab. A failure is shown, and leaves the dialog open. */
export async function saveExport(
  ending: string,
  description: string,
  make: () => string | Uint8Array | Promise<string | Uint8Array>,
): Promise<void> {
  try {
    const suggestedName = exportName(useDocument.getState().view?.lab.name ?? '', ending);
    const saved = await platform.exportFile({ suggestedName, description, content: await make() });
    if (!saved) return;
    closeExport();
    toast(`Saved ${saved.name}`, 'ok');
  } catch (error) {
    toastError(error);
  }
}

export const svgUrl = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export async function pngOf(svg: string, { width, height }: Picture): Promise<Uint8Array> {
  const image = Object.assign(new Image(), { src: svgUrl(svg) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, LONGEST_SIDE_PX / Math.ceil(Math.max(width, height)));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: Math.ceil(width) * scale,
    height: Math.ceil(height) * scale,
  });
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error('This picture is too large for a PNG. Save it as SVG.');
  return new Uint8Array(await blob.arrayBuffer());
}

async function template(): Promise<string> {
  if (globalThis.fabriclabLeaveBehind) return globalThis.fabriclabLeaveBehind.html;
  const response = await fetch(TEMPLATE_FILE).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`Could not make a leave-behind: the app’s ${TEMPLATE_FILE} could not be read.`);
  return response.text();
}

export async function makeLeaveBehind(): Promise<string> {
  const [html, snapshot] = await Promise.all([template(), takeSnapshot()]);
  return leaveBehindHtml(html, snapshot.saved.present.lab.name, await packSnapshot(snapshot));
}
