import { parse } from 'yaml';
import { decodeText } from './decode.ts';
import { InputError } from './problems.ts';
import { type Lab, labSchema } from './schema.ts';

export function parseLab(data: unknown): Lab {
  const result = labSchema.safeParse(data);
  if (result.success) return result.data;
  throw new InputError(result.error.issues.map(({ message, path }) => ({ message, path: path.map(String) })));
}

export function readLab(content: Uint8Array | string, file: string): Lab {
  return parseLab(parse(typeof content === 'string' ? content : decodeText(content, file)));
}
