// From the live lab to one `edit-lab` action. Each throws an InputError whose message is the reason for a refusal.
export { addDevice } from './add-device.ts';
export { cable } from './cable.ts';
export { duplicate } from './duplicate.ts';
export { planRemoval, remove } from './remove.ts';
export { rename } from './rename.ts';
export { labFromTemplate } from './templates.ts';
export { zoneAndMap } from './zone-and-map.ts';
