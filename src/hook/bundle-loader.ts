// The entry of a managed bundle's hook.cjs. Everything is beside it, and only the administrator can change it.
import { start } from './start.ts';

start({ home: __dirname, scripts: __dirname });
// Letting Node finish starting before the promises run would take a millisecond.
(process as { _tickCallback?(): void })._tickCallback?.();
