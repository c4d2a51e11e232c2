import { type Content, type Markup, markup } from '../markup.ts';
import { paletteOf } from '../palette.ts';
import { type Picture, svgElement } from '../pictures/picture.ts';
import type { Size } from '../pictures/plot.ts';

/** Three fill a page. */
export const CHART_SIZE: Size = { width: 800, plotHeight: 165 };

export function figure(picture: Picture): Markup {
  return markup`<figure>${svgElement(picture, paletteOf('light'))}</figure>\n`;
}

export function section(title: string, content: Content): Markup {
  return markup`<section><h2>${title}</h2>\n${content}</section>\n`;
}

/** `kinds` has a letter for each column: t for text, n for a number, and w for one that takes the spare width. */
export function table(kinds: string, headers: string[], rows: Content[][]): Markup {
  const head = headers.map((header, at) => markup`<th class="${kinds[at]}">${header}</th>`);
  const body = rows.map(
    (row) => markup`<tr>${row.map((cell, at) => markup`<td class="${kinds[at]}">${cell}</td>`)}</tr>\n`,
  );
  return markup`<table><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table>\n`;
}

export const aside = (text: Content): Markup => markup`<p class="aside">${text}</p>\n`;
export const tag = (kind: string, text = kind): Markup => markup`<span class="tag ${kind}">${text}</span>`;

/** The first and last of a long list, and what to say about the rest. */
export function abridged<Item>(items: Item[], most: number): { kept: Item[]; note: Content } {
  if (items.length <= most) return { kept: items, note: false };
  return {
    kept: [...items.slice(0, most / 2), ...items.slice(-most / 2)],
    note: aside(`These are the first and last ${most / 2} of ${items.length}.`),
  };
}
