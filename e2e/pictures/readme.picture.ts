import { join } from 'node:path';
import { test } from 'fabric-lab/playwright';
import { packageRoot } from '../../app/launcher/paths.ts';

test('the picture that opens the README', async ({ lab }) => {
  await lab.open('vm-migration');
  await lab.advance('4s');
  await lab.send({ do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' });
  await lab.advanceUntil(({ migrations }) => migrations[0]?.phase === 'done', { step: '500ms' });
  await lab.advance('4s');
  await lab.click('vm', 'VM21');
  await lab.page.mouse.move(0, 0);
  await lab.page.screenshot({ path: join(packageRoot(), 'docs', 'images', 'fabric-lab.png') });
});
