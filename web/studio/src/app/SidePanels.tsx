import { type ReactElement, useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { useStudio } from '#model';
import { useChange } from '#ui';
import { CharacterPanel } from '../character/CharacterPanel.tsx';
import { LayerList } from '../character/LayerList.tsx';
import { SelectionPanel } from '../inspector/SelectionPanel.tsx';
import { useTimeline } from '../timeline/store.ts';
import { NodeTree } from '../tree/NodeTree.tsx';
import { useRenaming } from '../tree/edits.ts';
import { AddMenu } from '../tree/AddMenu.tsx';

export function LeftPanel(): ReactElement {
  const hasLayers = useStudio((state) => (state.outline?.layers.length ?? 0) > 1);
  const isRenaming = useRenaming((renaming) => renaming.name !== null);
  const [tab, setTab] = useState('tree');
  if (isRenaming && tab !== 'tree') setTab('tree');
  return (
    <Tabs
      className="tabs"
      selectedKey={hasLayers ? tab : 'tree'}
      onSelectionChange={(key) => setTab(String(key))}
    >
      <div className="panel-title">
        <TabList aria-label="Structure">
          <Tab id="tree">Tree</Tab>
          {hasLayers && <Tab id="layers">Layers</Tab>}
        </TabList>
        <AddMenu />
      </div>
      <TabPanel id="tree">
        <NodeTree />
      </TabPanel>
      <TabPanel id="layers" className="scrolls">
        <LayerList />
      </TabPanel>
    </Tabs>
  );
}

/** It turns to whatever the user chose last: nodes or keys, or else the character and its clip. */
export function RightPanel(): ReactElement {
  const nodes = useStudio((state) => state.selection.join('\n'));
  const clip = useStudio((state) => state.clip);
  const report = useStudio((state) => state.report);
  const hasKeys = useTimeline((state) => state.selected.size > 0 || state.event !== null);
  const [tab, setTab] = useState('character');
  useChange(clip, () => setTab('character'));
  useChange(`${hasKeys} ${nodes}`, () => setTab(nodes || hasKeys ? 'selection' : 'character'));
  useChange(report, () => setTab('character'));
  return (
    <Tabs className="tabs" selectedKey={tab} onSelectionChange={(key) => setTab(String(key))}>
      <div className="panel-title">
        <TabList aria-label="Inspector">
          <Tab id="character">Character</Tab>
          <Tab id="selection">Selection</Tab>
        </TabList>
      </div>
      <TabPanel id="character" className="scrolls">
        <CharacterPanel />
      </TabPanel>
      <TabPanel id="selection" className="scrolls">
        <SelectionPanel />
      </TabPanel>
    </Tabs>
  );
}
