// The hook ships this file, and only this form of import lets the bundler drop zod's locales.
import * as z from 'zod';
import { EVENTS, type HookEvent } from '../events.ts';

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

/** Enough to read and edit a file. A newer client's values pass it. */
export const readableSettings = z.looseObject({
  hooks: z
    .looseObject(Object.fromEntries(EVENTS.map((event) => [event, groups])) as Record<HookEvent, typeof groups>)
    .optional(),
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

export type ClientSettings = z.infer<typeof readableSettings>;

export type Handler = z.infer<typeof handler>;

/**
 * Settings for which Claude Code 2.1.358 drops the whole file if their value has another form. It forgives the rest.
 */

const each = (keys: string, type: z.ZodType): Record<string, z.ZodType> =>
  Object.fromEntries(keys.split(/\s+/).map((key) => [key, type.optional()]));

const oneOf = (key: string, values: string): Record<string, z.ZodType> => each(key, z.enum(values.split(' ')));

const object = (key: string, ...fields: Record<string, z.ZodType>[]): Record<string, z.ZodType> =>
  each(key, z.looseObject(Object.assign({}, ...fields)));

const [flag, text, texts] = [z.boolean(), z.string(), z.array(z.string())];

const otherSettings = z.looseObject({
  ...each(
    `$schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
    processWrapper attributionProject prUrlTemplate otelHeadersHelper outputStyle language advisorModel agent
    minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory timeZone timeFormat
    autoMemoryDirectory claudeMd pluginTrustMessage`,
    text,
  ),
  ...each(
    `respectGitignore syncClaudeAiSkills syncClaudeAiPlugins wslInheritsWindowsSettings includeCoAuthoredBy
    includeGitInstructions enforceAvailableModels enableAllProjectMcpServers disableClaudeAiConnectors
    disableBundledSkills disableReplyCheck disableAgentView disableRemoteControl disableWorkflows disableArtifact
    enableArtifact enableWorkflows workflowKeywordTriggerEnabled disableSkillShellExecution
    disableWindowsBashCommandSplit bashEditDiffEnabled respondToBashCommands allowManagedPermissionRulesOnly
    allowManagedMcpServersOnly allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp disableCommandPluginSources
    disableSideloadFlags allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh skipWebFetchPreflight
    spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled fastMode
    fastModePerSessionOptIn promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept channelsEnabled
    prefersReducedMotion autoMemoryEnabled autoDreamEnabled showThinkingSummaries skipDangerousModePermissionPrompt
    verbose autoCompactEnabled precomputeCompactionEnabled idleCompaction switchModelsOnFlag autoContinueAtUsageLimit
    autoScrollEnabled wheelScrollAccelerationEnabled fileCheckpointingEnabled showTurnDuration showMessageTimestamps
    terminalProgressBarEnabled todoFeatureEnabled remoteControlAtStartup isolatePeerMachines autoUploadSessions
    inputNeededNotifEnabled agentPushNotifEnabled skipAutoPermissionPrompt useAutoModeDuringPlan voiceEnabled`,
    flag,
  ),
  ...each('cleanupPeriodDays', z.number().positive()),
  ...each(
    'desktopSessionCleanupPeriodDays skillListingMaxDescChars skillListingBudgetFraction feedbackSurveyRate',
    z.number(),
  ),
  ...each(
    `availableModels enabledMcpjsonServers disabledMcpjsonServers allowedHttpHookUrls httpHookAllowedEnvVars
    pluginSuggestionMarketplaces companyAnnouncements claudeMdExcludes fallbackModel`,
    texts,
  ),
  ...each('strictKnownMarketplaces blockedMarketplaces allowedChannelPlugins sshConfigs', z.array(z.unknown())),
  ...each('forceLoginOrgUUID', z.union([text, texts])),
  ...each('enabledPlugins', z.record(text, z.union([flag, texts]))),
  ...each('attribution', z.union([flag, z.looseObject(each('commit pr', text))])),
  ...oneOf('workflowSizeGuideline', 'unrestricted small medium large'),
  ...oneOf('defaultShell', 'bash powershell'),
  ...oneOf('parentSettingsBehavior managedSourcesBehavior', 'first-wins merge'),
  ...oneOf('feedbackDrafts', 'notify quiet off'),
  ...oneOf('autoUpdatesChannel', 'latest stable rc'),
  ...oneOf('tui', 'default fullscreen'),
  ...oneOf('disableAutoMode disableDeepLinkRegistration', 'disable'),
  ...oneOf('daemonColdStart', 'transient ask'),
  ...oneOf('defaultView', 'chat transcript'),
  ...object('worktree spinnerVerbs remote voice autoMode modelOverrides skillOverrides pluginConfigs'),
  ...object('statusLine fileSuggestion', { type: z.literal('command'), command: text }),
  ...object(
    'permissions',
    oneOf('defaultMode', 'acceptEdits auto bypassPermissions default dontAsk manual plan'),
    oneOf('disableBypassPermissionsMode disableAutoMode', 'disable'),
    each(
      'blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting webFetchAllowRulesSkipAsk',
      flag,
    ),
  ),
  ...object(
    'sandbox',
    each(
      `enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
      allowNestedUserNamespaces allowNewRepositories enableWeakerNetworkIsolation allowAppleEvents
      allowManagedExcludedCommandsOnly`,
      flag,
    ),
    each('excludedCommands', texts),
    object('network', each('allowedDomains allowUnixSockets', texts), each('allowLocalBinding', flag)),
    object('filesystem', each('allowWrite denyWrite denyRead', texts)),
    object('credentials ripgrep ignoreViolations'),
  ),
});

/** Stands in for the client's own check, where the client cannot be asked. */
export const settingsSchema = readableSettings.and(otherSettings);
