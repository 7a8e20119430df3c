import { isKnown } from '../../model/text.ts';
import type { Parse } from '../../shell/syntax/tree.ts';
import { MAX_INLINE_WORK, MAX_MERGED_VALUES } from '../limits.ts';
import { ABSENT, truthOf, valueOfTruth } from './calls/conditions.ts';
import type { Behaviour, Dialect, Site } from './dialect.ts';
import type { InlineEffect } from './effect.ts';
import { depthLimited, type Expression, type Pattern, TooIntricate } from './syntax/expression.ts';
import {
  type Closure,
  combinations,
  either,
  itemOf,
  type LexicalScope,
  listOf,
  optionsOf,
  recordOf,
  scopeOf,
  textOf,
  textValue,
  UNKNOWN,
  type Value,
  weightOf,
} from './value.ts';

interface Frame {
  readonly scope: LexicalScope;
  readonly returned: Value[];
  /** The code may not run, so what it assigns adds to the earlier values. */
  readonly uncertain: boolean;
}

const EXITS = /^(?:(?:sys\.|os\._|process\.|Deno\.)?exit|quit|argparse\.error)$/;

/** These call the function that they are given. Others, such as `app.post` or `catch`, may never do so. */
const CALLS_BACK = /^(?:forEach|map|flatMap|then|finally|transaction|setTimeout|setImmediate|Promise)$/;

/**
 * Goes through a script once, and emits what its library calls would do. Gives its value. Inline code is taken down every
 * branch and into every function. A script on disk is followed only where it certainly goes.
 */
export function walk(code: string, dialect: Dialect, parse: Parse, outside: Pick<Site, 'given' | 'emit'>): Value {
  const library = new Map<string, Behaviour>();
  for (const [names, behaviour] of Object.entries(dialect.library)) {
    for (const name of names.split(' ')) library.set(name, behaviour);
  }
  const openModules = new Set<string>();
  const uncalled = new Set<Closure>();
  const running = new Set<Expression>();
  const onlyCertain = outside.given.file !== undefined;
  let work = 0;
  /** With `onlyCertain`: this code may not run, and is walked only to forget what it may change. */
  let inDoubt = false;
  /** With `onlyCertain`: the rest of this is skipped. */
  let leaving: 'loop' | 'function' | 'script' | undefined;

  function spend(units: number): void {
    work += units;
    if (work > MAX_INLINE_WORK) throw new TooIntricate();
  }

  const evaluate = depthLimited((expression: Expression, frame: Frame): Value => {
    spend(1);
    if (leaving) return UNKNOWN;
    const one = (part: Expression): Value => evaluate(part, frame);
    switch (expression.kind) {
      case 'text':
        return textValue(expression.text);
      case 'name':
        return lookUp(expression.name, frame);
      case 'module':
        return reference(expression.name, frame);
      case 'import-all':
        openModules.add(expression.module);
        return UNKNOWN;
      case 'member':
        return either(
          choices([one(expression.object), one(expression.key)]).map(([object = UNKNOWN, key]) =>
            member(object, textOf(key), frame),
          ),
        );
      case 'call': {
        const callees = optionsOf(one(expression.callee));
        const { callee: spelled } = expression;
        const args = argumentsFor(spelled, items(expression.args, frame));
        if (leaving) return UNKNOWN;
        const method = spelled.kind === 'member' && spelled.key.kind === 'text' && library.get(`*#${spelled.key.text}`);
        if (method && !callees.some((callee) => callee.kind === 'reference' && library.has(callee.name)))
          perform(method, args, frame);
        return either(callees.map((callee) => invoke(callee, args, frame)));
      }
      case 'list':
        return listOf(items(expression.items, frame));
      case 'record':
        return recordOf(expression.entries.map(([key, value]) => [one(key), one(value)]));
      case 'spread':
      case 'item':
        return itemOf(one(expression.of));
      case 'either':
        return onlyCertain ? firstTrue(expression.options, frame) : either(expression.options.map(one));
      case 'choice':
        return choose(expression, frame);
      case 'loop':
        for (const part of expression.parts) evaluate(part, { ...frame, uncertain: !onlyCertain });
        if (leaving === 'loop') leaving = undefined;
        return UNKNOWN;
      case 'leave':
        if (onlyCertain) leaving = expression.what;
        return UNKNOWN;
      case 'bind': {
        const { pattern, value, outward } = expression;
        const scope = (outward && typeof pattern === 'string' && scopeOf(pattern, frame.scope)) || frame.scope;
        return assign(pattern, one(value), scope === frame.scope ? frame : { ...frame, scope, uncertain: true });
      }
      case 'function': {
        const closure: Closure = { kind: 'closure', code: expression, scope: frame.scope };
        uncalled.add(closure);
        return closure;
      }
      case 'return': {
        const value = one(expression.value);
        frame.returned.push(inDoubt ? UNKNOWN : value);
        if (onlyCertain) leaving ??= 'function';
        return UNKNOWN;
      }
      case 'sequence':
        return expression.parts.map(one).at(-1) ?? UNKNOWN;
      case 'branch':
        for (const part of expression.parts) perhaps(part, frame);
        return UNKNOWN;
      case 'other':
        expression.parts.forEach(one);
        return UNKNOWN;
    }
  });

  /** Walks code that may not run. Gives its value, and what it would leave. */
  function perhaps(expression: Expression, frame: Frame, doubted = onlyCertain): [Value, typeof leaving] {
    const [wasInDoubt, wasLeaving] = [inDoubt, leaving];
    inDoubt ||= doubted;
    const value = evaluate(expression, { ...frame, uncertain: true });
    const left = leaving;
    [inDoubt, leaving] = [wasInDoubt, wasLeaving];
    return [doubted ? UNKNOWN : value, left];
  }

  function choose({ condition, arms, isOptional }: Extract<Expression, { kind: 'choice' }>, frame: Frame): Value {
    const tested = evaluate(condition, frame);
    const truth = onlyCertain ? truthOf(tested) : 'both';
    if (typeof truth === 'boolean') {
      const arm = arms[truth ? 0 : 1];
      return arm ? evaluate(arm, frame) : tested;
    }
    const results = arms.flatMap((arm) => (arm ? [perhaps(arm, frame, truth === undefined)] : []));
    // What follows a check for errors is what the script is for. What follows a filter or an option may be skipped.
    if (truth === undefined) leaving ??= results.find(([, left]) => left && (isOptional || left === 'loop'))?.[1];
    const value = either(results.map(([each]) => each));
    return onlyCertain && !arms[1] && truthOf(value) === true ? (valueOfTruth(truth) ?? UNKNOWN) : value;
  }

  function firstTrue([first, second]: readonly Expression[], frame: Frame): Value {
    const value = first ? evaluate(first, frame) : UNKNOWN;
    const truth = truthOf(value);
    if (truth === true || !second) return value;
    return truth === false ? evaluate(second, frame) : perhaps(second, frame)[0];
  }

  function argumentsFor(callee: Expression, args: Value[]): Value[] {
    if (!onlyCertain) return args;
    const key = callee.kind === 'member' ? callee.key : callee;
    const callsBack = CALLS_BACK.test(key.kind === 'text' ? key.text : key.kind === 'name' ? key.name : '');
    return args.map((arg) => (inDoubt || (arg.kind === 'closure' && !callsBack) ? UNKNOWN : arg));
  }

  function choices(values: readonly Value[]): Value[][] {
    const rows = combinations(values);
    for (const row of rows) for (const value of row) spend(weightOf(value));
    return rows;
  }

  function items(expressions: readonly Expression[], frame: Frame): Value[] {
    const values = expressions.flatMap((each) => {
      const value = evaluate(each.kind === 'spread' ? each.of : each, frame);
      return each.kind === 'spread' && value.kind === 'list' ? value.items : value;
    });
    spend(values.length);
    return values;
  }

  function lookUp(name: string, frame: Frame): Value {
    const value = scopeOf(name, frame.scope)?.variables.get(name);
    if (value?.kind === 'either') spend(weightOf(value));
    if (value) return value;
    const module = [...openModules].find((each) => library.has(dialect.canonical(`${each}.${name}`)));
    return reference(module ? `${module}.${name}` : name, frame);
  }

  function assign(pattern: Pattern, value: Value, frame: Frame): Value {
    if (typeof pattern === 'string') {
      const earlier = frame.uncertain ? frame.scope.variables.get(pattern) : undefined;
      if (earlier && inDoubt) {
        frame.scope.variables.set(pattern, UNKNOWN);
        return UNKNOWN;
      }
      const added = optionsOf(value).length;
      // `s += x` doubles the values each time, whereas one more plain value costs little.
      const merges = earlier && (added === 1 || added + optionsOf(earlier).length <= MAX_MERGED_VALUES);
      if (merges) spend(optionsOf(earlier).length);
      frame.scope.variables.set(pattern, merges ? either([earlier, value]) : value);
    } else {
      for (const [key, inner] of pattern)
        assign(inner, either(optionsOf(value).map((each) => member(each, key, frame))), frame);
    }
    return value;
  }

  function reference(spelled: string, frame: Frame, self?: Value): Value {
    const name = dialect.canonical(spelled);
    const property = library.get(`=${name}`);
    return property ? perform(property, self ? [self] : [], frame) : { kind: 'reference', name, self };
  }

  function member(object: Value, key: string, frame: Frame): Value {
    if (object.kind === 'hidden') return object;
    if (object.kind === 'record' && object.entries.has(key)) return object.entries.get(key) ?? UNKNOWN;
    if (object.kind === 'list' && /^\d+\.\.\.$/.test(key))
      return listOf(object.items.slice(Number.parseInt(key, 10)), object.exact);
    if (object.kind === 'list' && (!isKnown(key) || /^\d/.test(key)))
      return (
        object.items[Number(key)] ?? (onlyCertain ? (object.exact && isKnown(key) ? ABSENT : UNKNOWN) : itemOf(object))
      );
    if (!isKnown(key) || object.kind === 'unknown') return UNKNOWN;
    // A promise of a module stands for the module.
    if (object.kind === 'reference' && key !== 'then') return reference(`${object.name}.${key}`, frame);
    return reference(`${(object.kind === 'text' && object.type) || ''}#${key}`, frame, object);
  }

  function invoke(callee: Value, args: readonly Value[], frame: Frame): Value {
    if (callee.kind === 'closure') return inDoubt ? UNKNOWN : enter(callee, args);
    if (onlyCertain && callee.kind === 'reference' && EXITS.test(callee.name)) leaving = 'script';
    const self = callee.kind === 'reference' ? callee.self : undefined;
    const behaviour = callee.kind === 'reference' ? library.get(callee.name) : undefined;
    const result = behaviour
      ? perform(behaviour, self ? [self, ...args] : args, frame)
      : ([callee, ...args].find(({ kind }) => kind === 'hidden') ?? UNKNOWN);
    // A function among the arguments gets the items of a list, or else what the call yields.
    const subject = behaviour ? result : (self ?? args.find(({ kind }) => kind === 'list') ?? result);
    const given = subject.kind === 'list' ? itemOf(subject) : subject;
    for (const arg of args) {
      if (arg.kind === 'closure') enter(arg, [given]);
      else if (arg.kind === 'reference' && !behaviour && !onlyCertain) invoke(arg, [given], frame);
    }
    return result;
  }

  function perform(behaviour: Behaviour, values: readonly Value[], frame: Frame): Value {
    const site = {
      ...outside,
      // A folder that it may have changed to leaves later paths unknown.
      emit: (effect: InlineEffect): void => (inDoubt && effect.kind !== 'chdir' ? undefined : outside.emit(effect)),
      evaluate: (source: string): Value => run(source, frame),
      member: (object: Value, key: string): Value => member(object, key, frame),
    };
    return either(
      choices(values).map((args) => {
        const result = behaviour({ args, ...site }) ?? UNKNOWN;
        spend(weightOf(result));
        return result;
      }),
    );
  }

  function enter(closure: Closure, args: readonly Value[]): Value {
    const { code, scope } = closure;
    uncalled.delete(closure);
    if (running.has(code)) return UNKNOWN;
    const frame: Frame = { scope: { variables: new Map(), outer: scope }, returned: [], uncertain: false };
    const last = args.at(-1);
    const named = (pattern: Pattern): Value | undefined =>
      last?.kind === 'record' && typeof pattern === 'string' ? last.entries.get(pattern) : undefined;
    const positional = code.parameters.some(({ pattern }) => named(pattern)) ? args.slice(0, -1) : args;
    running.add(code);
    code.parameters.forEach(({ pattern, fallback, rest }, index) => {
      const given = rest && args.length > 0 ? listOf(positional.slice(index)) : (named(pattern) ?? positional[index]);
      assign(pattern, given ?? (fallback ? evaluate(fallback, frame) : UNKNOWN), frame);
    });
    evaluate(code.body, frame);
    running.delete(code);
    if (leaving !== 'script') leaving = undefined;
    return either(frame.returned);
  }

  function run(source: string, frame: Frame): Value {
    spend(source.length >> 3);
    return evaluate(dialect.read(source, parse), frame);
  }

  const result = run(code, { scope: { variables: new Map() }, returned: [], uncertain: false });
  // Methods and handlers are called in ways that the walk does not follow.
  const original = new Set(uncalled);
  const entered = new Set<Expression>();
  for (const closure of onlyCertain ? [] : uncalled) {
    // A method that makes another instance makes all the methods again.
    if (original.has(closure) || !entered.has(closure.code)) enter(closure, []);
    entered.add(closure.code);
  }
  return result;
}
