/** The events that the hook is registered for, and whether the client is to block if the hook cannot run. */
export const HOOK_EVENTS = {
  PreToolUse: { failsClosed: true },
  PermissionRequest: { failsClosed: true },
  // A hook that cannot start blocks every call already. If it blocked prompts too, nobody could ask Claude why.
  UserPromptSubmit: { failsClosed: false },
  PreSkillShellCommand: { failsClosed: true },
  ConfigChange: { failsClosed: true },
} as const;

export type HookEvent = keyof typeof HOOK_EVENTS;

export const EVENTS = Object.keys(HOOK_EVENTS) as HookEvent[];
