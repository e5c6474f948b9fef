import { checkName } from './checks.js';
import type { Component } from './component.js';
import type { CheckedName, ComponentName, ComponentNamed, Has } from './component-typing.js';
import type { MessageName, Sending } from './name-typing.js';
import { linkOf } from './node.js';
import type { Runtime } from './runtime.js';
import { TimedNode } from './timers.js';
import type { CheckedValues } from './value-typing.js';
import { encode } from './values.js';

/** Queues a message for a node, or with id 0 for everything. */
export function sendMessage(runtime: Runtime, target: number, message: string, data: unknown): void {
  runtime.writer.send(
    target,
    checkName(message, 'A message'),
    encode(runtime, data, `the data of "${message}"`),
  );
}

/** What components are attached to: an entity or a system. */
export abstract class Owner<Settings = never> extends TimedNode<Settings> {
  /** The component of that name, or undefined if this has none. A name that is no component's is an error. */
  get<Name extends ComponentName>(name: CheckedName<Name>): ComponentNamed<Name> | undefined;
  get(name: string): Component | undefined {
    const link = linkOf(this);
    return link.cell(link.runtime.types.named(name))?.object;
  }

  /** In TypeScript, `get` gives no `undefined` where this has said yes. */
  has<Name extends ComponentName>(name: CheckedName<Name>): this is Has<Name, this>;
  has(name: string): boolean {
    const link = linkOf(this);
    return link.cell(link.runtime.types.named(name)) !== undefined;
  }

  /** Adds a component, and any that it needs. */
  add<Name extends ComponentName, const Given extends object = object>(
    name: CheckedName<Name>,
    values?: CheckedValues<Name, Given>,
  ): ComponentNamed<Name>;
  add(name: string, values?: object): Component {
    const link = linkOf(this);
    const { runtime } = link;
    const type = runtime.types.named(name);
    const json = runtime.loadHooks.rewrite(type, encode(runtime, values, name));
    link.adding(() => {
      runtime.writer.addComponent(link.living(), type.index, json);
    });
    const { object } = link.cell(type) ?? link.gone();
    runtime.loadHooks.finishAdding(link, type);
    return object;
  }

  /** Removes a component, whose `onDestroy` then runs. Removing one that is not there does nothing. */
  remove<Name extends ComponentName>(name: CheckedName<Name>): void;
  remove(name: string): void {
    const link = linkOf(this);
    const { runtime } = link;
    runtime.writer.removeComponent(link.readable(), runtime.types.named(name).index);
    runtime.ticker.settle();
  }

  /** Has each component's `onMessage` called with a copy of `data`, after the next physics step. */
  send<Name extends MessageName>(message: Name, ...data: Sending<Name>): void;
  send(message: string, data?: unknown): void {
    const link = linkOf(this);
    sendMessage(link.runtime, link.readable(), message, data);
  }

  /** Does nothing the second time. In a tick, fields stay readable until the next commit. */
  destroy(): void {
    linkOf(this).destroy();
  }
}
