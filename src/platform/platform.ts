import { browserPlatform } from './browser.ts';
import type { Platform, ShellBridge } from './contract.ts';
import { electronPlatform } from './electron.ts';

export type { MenuCommand, OpenedFile, Platform, RecentFile } from './contract.ts';

const bridge = (globalThis as { fabricLabShell?: ShellBridge }).fabricLabShell;

export const platform: Platform = bridge ? electronPlatform(bridge) : browserPlatform();
