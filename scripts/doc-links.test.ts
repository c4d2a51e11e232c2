import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const ROOT = new URL('../', import.meta.url);
const manual = readdirSync(new URL('docs', ROOT)).filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', 'src/README.md', ...manual.map((name) => `docs/${name}`)];

const prose = (url) => readFileSync(url, 'utf8').replace(/^ *```.*?^ *```/gms, '');

/** As GitHub makes them from headings. */
const anchorsIn = (url) =>
  [...prose(url).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksIn = (page) =>
  [
    ...prose(new URL(page, ROOT))
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g),
  ].map(([, link]) => link);

it.each(PAGES)('%s links only to files and headings that exist', (page) => {
  const broken = linksIn(page).filter((link) => {
    const target = new URL(link, new URL(page, ROOT));
    return !existsSync(target) || (target.hash !== '' && !anchorsIn(target).includes(target.hash.slice(1)));
  });
  expect(broken).toEqual([]);
});

it('the README links to every page of the manual', () => {
  expect(linksIn('README.md')).toEqual(expect.arrayContaining(manual.map((name) => `docs/${name}`)));
});
