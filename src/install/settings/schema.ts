import { z } from 'zod';

/**
 * The settings that hookrail reads, and common others. Claude Code drops a whole file for one value of the wrong
 * type here, but forgives unknown keys, bad permission rules, and bad hooks on events that guard nothing.
 */

const PAYLOADS: Readonly<Record<string, string>> = {
  command: 'command',
  http: 'url',
  prompt: 'prompt',
  agent: 'prompt',
};

const handler = z
  .looseObject({
    type: z.string(),
    command: z.string().optional(),
    args: z.array(z.string()).optional(),
    timeout: z.number().positive().optional(),
  })
  .superRefine((entry, context) => {
    const payload = PAYLOADS[entry.type];
    if (typeof payload === 'string' && typeof entry[payload] !== 'string') {
      context.addIssue({ code: 'custom', message: `a ${entry.type} hook needs "${payload}"` });
    }
  });

const groups = z.array(z.looseObject({ matcher: z.string().optional(), hooks: z.array(handler) })).optional();

const rules = z.array(z.unknown()).optional();

export const settingsSchema = z.looseObject({
  hooks: z.looseObject({ PreToolUse: groups, PermissionRequest: groups, UserPromptSubmit: groups }).optional(),
  permissions: z
    .looseObject({
      allow: rules,
      ask: rules,
      deny: rules,
      defaultMode: z.string().optional(),
      additionalDirectories: z.array(z.string()).optional(),
    })
    .optional(),
  env: z.record(z.string(), z.unknown()).optional(),
  enabledPlugins: z.record(z.string(), z.unknown()).optional(),
  disableAllHooks: z.boolean().optional(),
  allowManagedHooksOnly: z.boolean().optional(),
  model: z.string().optional(),
  cleanupPeriodDays: z.number().optional(),
  statusLine: z.looseObject({}).optional(),
});

export type ClientSettings = z.infer<typeof settingsSchema>;

export type Handler = z.infer<typeof handler>;
