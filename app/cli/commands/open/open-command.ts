import { loadLab } from '../../../files/lab-files.ts';
import { launch } from '../../../launcher/launch.ts';
import { type AddCommand, LAB_HELP } from '../../command.ts';

export const addOpenCommand: AddCommand = (program) => {
  program
    .command('open')
    .description('open the app')
    .argument('[lab]', LAB_HELP)
    .option('--browser', 'use a browser window, not Electron')
    .action((lab: string | undefined, options: { browser?: boolean }) =>
      launch({
        labFile: lab === undefined ? undefined : loadLab(lab).file,
        browser: options.browser ?? false,
      }),
    );
};
