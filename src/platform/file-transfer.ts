import { checkFileSize } from '../../engine/lab/decode.ts';
import type { OpenedFile } from './contract.ts';
import { LAB_EXTENSIONS } from './file-pickers.ts';

const DOWNLOAD_GRACE_MS = 60_000;

export async function readFile(file: File): Promise<OpenedFile> {
  checkFileSize(file.size, file.name);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Asks for a file in the way that every browser has. */
export function uploadFile(): Promise<File | null> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    accept: LAB_EXTENSIONS.join(','),
    hidden: true,
  });
  // Safari drops the events of an input that is not in the document.
  document.body.append(input);
  return new Promise<File | null>((resolve) => {
    input.addEventListener('change', () => resolve(input.files?.[0] ?? null));
    input.addEventListener('cancel', () => resolve(null));
    input.click();
  }).finally(() => input.remove());
}

export function downloadText(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/yaml' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // No event says when the browser has read the blob.
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
