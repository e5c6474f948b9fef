/** Types that are there to check an argument, and what a reader of the reference needs in their place. */
const plainTypes: readonly (readonly [RegExp, string])[] = [
  [/^load\(paths: Paths\).*/, 'load(paths: string | readonly string[]): Promise<AssetAt<paths>>'],
  [/^get\(path: Given\).*/, 'get(path: Path): AssetAt<path>'],
  [/^query\(\.\.\.componentNames: .*/, 'query(...componentNames: string[]): EntityWith<componentNames>[]'],
  [/^bind\(actions: Bindings\)/, 'bind(actions: Record<ActionName, string | readonly string[]>)'],
  [/^bind\(actions: Given .*/, 'bind(actions: object): void'],
  [/(Spawn(?:Data|Options))<[^?]*?>>/g, '$1'],
  [/Spawned<Given>/, 'Entity'],
  [/CheckedName<Name>/, 'Name'],
  [/Spelt<(\w+)>/, '$1'],
  [/CheckedValues<Name, Given>/, 'object'],
  [/this is Has<Name, this>/, 'boolean'],
  [/CheckedTween<.*>/, 'TweenOptions'],
  [/message: Name/, 'message: MessageName'],
  [/\.\.\.data: Sending<Name>/, 'data?: MessageData<message>'],
  [/\.\.\.options: Timing<Name, (\w+)>/, 'options?: $1'],
  [/name: Name, \.\.\.entering: Entering<Name>/, 'name: StateName, params?: object, options?: FadeOptions'],
  [/name: Name, spec\?: StateSpec<.*>/, 'name: StateName, spec?: StateSpec'],
  [/\?: MessageHook<(.*)>$/, '?(owner: $1, message: MessageName, data: MessageData<message>): void'],
  [/IfDeclared<\w+, Extract<(.*), string>, string>/, '$1'],
  [/: GivenComponents$/, ': ComponentValues | readonly (string | ComponentValues)[]'],
  [/: (GivenProperties|To|From|By)$/, ': Readonly<Record<string, unknown>>'],
  [/: Steps$/, ': readonly TweenStep[]'],
];

export const withPlainTypes = (signature: string): string =>
  plainTypes.reduce((text, [checking, plain]) => text.replace(checking, plain), signature);
