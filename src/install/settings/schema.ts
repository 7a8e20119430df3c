export type { ClientSettings, Handler } from '../../runtime/settings-schema.ts';
