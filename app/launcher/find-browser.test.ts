import { expect, it } from 'vitest';
import { findBrowser } from './find-browser.ts';

const find = (platform, env, ...programs) =>
  findBrowser({ platform, env, isProgram: (path) => programs.includes(path) });

it('prefers PATH to the usual places', () => {
  const chrome = '/opt/google/chrome/chrome';
  expect(find('linux', { PATH: '/a:/b' }, chrome, '/b/chromium')).toBe('/b/chromium');
  expect(find('linux', {}, chrome)).toBe(chrome);
  expect(find('linux', { PATH: '/a' }, '/a/firefox')).toBeUndefined();
});

it('finds Edge on Windows and Chrome on macOS', () => {
  const edge = 'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe';
  expect(find('win32', { PATH: 'C:\\a;C:\\b', 'ProgramFiles(x86)': 'C:\\Program Files (x86)' }, edge)).toBe(
    edge,
  );
  const chrome = '/Users/u/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
  expect(find('darwin', { HOME: '/Users/u' }, chrome)).toBe(chrome);
});

it('takes FABRICLAB_BROWSER as a path or a command, and nothing in its place', () => {
  const choose = (FABRICLAB_BROWSER) =>
    find('linux', { PATH: '/a', FABRICLAB_BROWSER }, '/a/chromium', '/a/vivaldi', '/x/mine');
  expect(['/x/mine', 'vivaldi', 'typo'].map(choose)).toEqual(['/x/mine', '/a/vivaldi', undefined]);
});
