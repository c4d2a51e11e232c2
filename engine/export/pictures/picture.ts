// SVG that office programs take: presentation attributes only, and no style sheet, id, marker or clip.
import type { Box } from '../../drawing/boxes.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import type { Palette } from '../palette.ts';

export interface Picture {
  title: string;
  width: number;
  height: number;
  body: Content;
}

interface TextStyle {
  size?: number;
  anchor?: 'start' | 'middle' | 'end';
  bold?: boolean;
  /** Longer text is cut short. */
  room?: number;
}

export interface KeyEntry {
  label: string;
  color: string;
  dash?: string;
  width?: number;
}

export const MARGIN = 20;
export const HEADING_HEIGHT = 62;
const KEY_LINE = 20;
const FONTS = "Inter, 'Segoe UI', Helvetica, Arial, sans-serif";

function ems(char: string): number {
  if (/[ .,:;'’!|()ijlft/-]/.test(char)) return 0.34;
  if (/[mwMW%]/.test(char) || char > '\u2E7F') return 0.98;
  return /[A-Z]/.test(char) ? 0.69 : 0.58;
}

/** A generous guess, since the reader's computer chooses the font. */
export function textWidth(text: string, size: number): number {
  return [...text].reduce((sum, char) => sum + ems(char), 0) * size;
}

function fitted(text: string, size: number, room: number): string {
  const line = text.replace(/\s+/g, ' ');
  if (textWidth(line, size) <= room) return line;
  let used = size;
  const kept = [...line].filter((char) => {
    used += ems(char) * size;
    return used <= room;
  });
  return `${kept.join('')}…`;
}

export function wrapped(text: string, size: number, room: number): string[] {
  return text.split(/[\n\u2028\u2029]/).flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.match(/\S{1,24}\s*/gu) ?? ['']) {
      const last = lines.at(-1);
      if (last !== undefined && textWidth(last + word.trimEnd(), size) <= room)
        lines[lines.length - 1] += word;
      else lines.push(word);
    }
    return lines.map((line) => line.trimEnd());
  });
}

export function label(x: number, y: number, text: string, color: string, style: TextStyle = {}): Markup {
  const { size = 12, anchor, bold, room = Infinity } = style;
  const extras = [anchor && markup` text-anchor="${anchor}"`, bold && markup` font-weight="bold"`];
  return markup`<text x="${x}" y="${y}" font-size="${size}" fill="${color}"${extras}>${fitted(text, size, room)}</text>\n`;
}

export function stroke(path: Content, color: string, width = 1, dash?: string): Markup {
  return markup`<path d="${path}" fill="none" stroke="${color}" stroke-width="${width}" stroke-linejoin="round"${dash && markup` stroke-dasharray="${dash}"`}/>\n`;
}

export function heading(title: string, subtitle: string, width: number, colors: Palette): Content {
  const room = width - 2 * MARGIN;
  return [
    label(MARGIN, 30, title, colors.text, { size: 16, bold: true, room }),
    label(MARGIN, 48, subtitle, colors['text-faint'], { room }),
  ];
}

/** A legend that wraps, from `top` down. */
export function key(
  entries: KeyEntry[],
  top: number,
  width: number,
  colors: Palette,
): { body: Content; bottom: number } {
  let [x, y] = [MARGIN, top + KEY_LINE / 2];
  const body = entries.map((entry) => {
    const room = Math.min(textWidth(entry.label, 12), width - 2 * MARGIN - 26);
    if (x > MARGIN && x + 26 + room > width - MARGIN) [x, y] = [MARGIN, y + KEY_LINE];
    const left = x;
    x += 26 + room + 16;
    return [
      stroke(markup`M${left},${y}h20`, entry.color, entry.width ?? 2.5, entry.dash),
      label(left + 26, y + 4, entry.label, colors['text-muted'], { room }),
    ];
  });
  return { body, bottom: y + KEY_LINE / 2 + 12 };
}

export function svgElement({ title, width, height, body }: Picture, colors: Palette): Markup {
  const [w, h] = [Math.ceil(width), Math.ceil(height)];
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${w}" height="${h}" viewBox="0 0 ${w} ${h}" role="img" font-family="${FONTS}">
<title>${title}</title>
<rect width="${w}" height="${h}" fill="${colors.surface}"/>
${body}</svg>`;
}

export function svgFile(picture: Picture, colors: Palette): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${svgElement(picture, colors).text}\n`;
}

export function box({ x, y, width, height }: Box, radius: number, fill: string, edge = 'none'): Content {
  return markup`<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${fill}" stroke="${edge}"/>\n`;
}
