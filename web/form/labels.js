// Each spec key in words. A key that several sections have is listed by its last parts.
import { capitalised } from '../dom.js';

/** @type {Record<string, string>} */
export const sectionLabels = {
  grow_to: 'Final size',
  document: 'Title block',
  names: 'Names',
  compute: 'Compute fabric',
  storage: 'Storage',
  inband: 'In-band network',
  oob: 'Out-of-band network',
  management: 'Management servers',
  edge: 'Links to the customer',
  site: 'Site',
  cabling: 'Cabling',
  spares: 'Spares',
  infiniband: 'InfiniBand',
  ethernet: 'Ethernet',
  addresses: 'Addresses',
  workload: 'Workload',
  cost: 'Costs',
};

/** @type {Record<string, string>} */
const labels = {
  name: 'Name', platform: 'Platform', gpus: 'GPUs', nodes: 'Nodes', racks: 'Racks', groups: 'Groups of servers',
  'grow_to.gpus': 'GPUs in the end', 'grow_to.nodes': 'Nodes in the end', 'grow_to.racks': 'Racks in the end',
  headroom: 'Room to grow', reference: 'Reference design', catalog: 'Your own hardware', prices: 'Price list',
  hall: 'Hall', own_fabric: 'A fabric of its own', nodes_per_rack: 'Most nodes in a rack',

  customer: 'Customer', author: 'Author', revision: 'Revision', date: 'Date', logo: 'Logo', exclusions: 'Further exclusions',
  'names.node': 'Pattern for nodes', 'names.switch': 'Pattern for switches', 'names.other': 'Pattern for the rest',

  technology: 'Technology', switch: 'Leaf switch', spine_switch: 'Spine switch', os: 'Operating system',
  oversubscription: 'Oversubscription', core_oversubscription: 'Oversubscription of spines',
  leaf_down: 'Downlinks of a leaf', leaf_up: 'Uplinks of a leaf', spines: 'Spines', tiers: 'Tiers',
  uplink_gbps: 'Speed of an uplink', media: 'Media', parts: 'Preferred parts', collapse: 'Smallest form',
  gbps: 'Speed of a link', adapter: 'Adapter', manager: 'Subnet manager', shares: 'Shares the network of',
  layout: 'Layout', planes: 'Planes', active_ports: 'Ports in use', fill_slots: 'Fill every slot',
  nodes_per_unit: 'Nodes in a unit', pods: 'Pods', whole_units: 'Whole units', whole_racks: 'Whole racks in a unit',
  shuffles: 'Shuffles',

  level: 'Level of throughput', read_gb_s: 'Read throughput', write_gb_s: 'Write throughput',
  gbps_per_gpu: 'Gb/s for each GPU', capacity_tb: 'Capacity', filesystem: 'File system', array: 'Array', arrays: 'Arrays',
  'dataset.size': 'Size of the data', 'dataset.shared_by': 'Data is shared by', 'dataset.survives': 'Data survives the loss of',
  'dataset.keep': 'Data is kept for', 'dataset.read_every': 'Data is read every',
  'checkpoint.size': 'Size of a checkpoint', 'checkpoint.shared_by': 'Checkpoints are shared by',
  'checkpoint.survives': 'Checkpoints survive the loss of', 'checkpoint.keep': 'Checkpoints are kept for',
  'checkpoint.every': 'A checkpoint every', 'checkpoint.write_within': 'Write one within',

  head: 'Head nodes', login: 'Login nodes', kubernetes: 'Kubernetes nodes', server: 'Model of server', licences: 'Licences',
  links: 'Links', home_nfs_links: 'Links to home directories', border: 'Border leaves', border_switch: 'Border switch', length_m: 'Length',

  equipment: 'Further equipment', count: 'How many', model: 'Model', height_u: 'Height', max_w: 'Maximum draw, W', kg: 'Weight',
  'ports.compute': 'Compute ports', 'ports.storage': 'Storage ports', 'ports.inband': 'In-band ports', 'ports.oob': 'Management ports',
  'supplies.count': 'Power supplies', 'supplies.needed': 'Supplies needed', 'supplies.inlet': 'Inlet',

  rack_kw: 'Power limit of a rack', rack_u: 'Height of a rack', rack_kg: 'Weight limit of a rack',
  rack_cable_ends: 'Most cable ends in a rack', rack: 'Rack', network_rack: 'Wide rack', cable_manager: 'Cable manager',
  pdu: 'PDU', feeds: 'Power feeds', power: 'Kind of power', cooling: 'Cooling', airflow: 'Airflow of switches',
  feed_volts: 'Voltage of a feed', feed_amps: 'Breaker of a feed', feed_phases: 'Phases', feed_derating: 'Usable share of a breaker',
  rules: 'Edition of the rules', typical_load: 'Typical load', spread: 'Keep backups apart', spare_cdus: 'Spare CDUs', cdu: 'CDU',
  coolant_c: 'Coolant, °C', halls: 'Halls', building: 'Building', routes: 'Routes between halls', from: 'From', to: 'To', fibres: 'Fibres',
  floor: 'Floor table', buy_racks: 'Buy racks', hall_distance_m: 'Run to the next hall', hall_kw: 'Power limit of a hall',
  hall_kg: 'Weight limit of a hall', rows: 'Rows', racks_per_row: 'Positions in a row', rack_pitch_m: 'Pitch of positions',
  blocked: 'Blocked positions', moves: 'Moved racks', row: 'Row', position: 'Position', cross_trays: 'Cross trays after',
  tray_width_m: 'Width of trays', tray_depth_m: 'Depth of trays', aisle_m: 'Width of an aisle', tray_height_m: 'Height of trays',

  structured: 'Trunks and patch panels', panel: 'Patch panel', connector_loss_db: 'Loss of a connector, dB', shuffle: 'Shuffle',
  slack: 'Slack', service_loop_m: 'Service loop', host_length_m: 'Fixed length from hosts', uplink_length_m: 'Fixed length of uplinks',
  'spares.media': 'All media', modules: 'Modules', cables: 'Cables', adapters: 'Adapters', switches: 'Switches', pdus: 'PDUs',

  tenants: 'Tenants', hosts: 'Hosts', id: 'Number', partitions: 'Partitions', pkey: 'Partition key', fabric: 'Fabric',
  routing: 'Routing', opensm: 'Edition of OpenSM', adaptive_routing: 'Adaptive routing', congestion_control: 'Congestion control',
  sharp: 'SHARP', multihoming: 'Bonding of hosts',

  loopbacks: 'Prefix for loopbacks', 'addresses.edge': 'Prefix for the edge', 'addresses.inband': 'Prefix for in-band',
  'addresses.oob': 'Prefix for out-of-band', 'addresses.storage': 'Prefix for storage', 'addresses.compute': 'Prefix for compute',
  'addresses.tenants': 'Prefix for tenants', dns: 'DNS servers', ntp: 'Time servers', admin: 'Prefixes of administrators',
  admit_heads: 'Admit head nodes', asns: 'AS numbers', edge_asn: 'Customer’s AS number', inband_vlan: 'In-band VLAN',
  oob_vlan: 'Out-of-band VLAN', inband_vni: 'In-band VNI', oob_vni: 'Out-of-band VNI', tenant_vlan: 'First tenant VLAN', tenant_vni: 'First tenant VNI',

  batch: 'Sequences in a step', sequence: 'Tokens in a sequence', precision: 'Precision', micro_batch: 'Micro-batch',
  tp: 'Tensor parallel', pp: 'Pipeline parallel', cp: 'Context parallel', vp: 'Virtual stages', ep: 'Expert parallel',
  fsdp: 'Weights sharded over', recompute: 'Recompute', tokens: 'Tokens of the run', job: 'Nodes of the job', qps: 'Queue pairs',
  fail: 'Out of service', checkpoint_time: 'Time for a checkpoint', restart_time: 'Time for a restart',

  years: 'Years owned', pue: 'PUE', energy_per_kwh: 'Price of a kWh', utilization: 'Hours at work', idle_load: 'Draw when idle',
  rack_per_month: 'A rack for a month', support: 'Support each year', discount: 'Your discount', margin: 'Your margin',
  extras: 'Further costs', amount: 'Paid once', per_year: 'Paid each year',
};

/** @type {Record<string, string>} */
const choiceLabels = {
  true: 'Yes', false: 'No', infiniband: 'InfiniBand', ufm: 'UFM', inband: 'In-band', oob: 'Out-of-band', ac: 'AC', auto: 'Automatic',
  p2c: 'Power to connector', c2p: 'Connector to power', ecmp: 'ECMP', lacp: 'LACP', nvidia: 'NVIDIA', nfs: 'NFS', gpfs: 'GPFS',
  weka: 'WEKA', c14: 'C14', c20: 'C20', bf16: 'BF16', fp8: 'FP8', mxfp8: 'MXFP8', nvfp4: 'NVFP4', pdu: 'PDU', cdu: 'CDU', nvlink: 'NVLink tray',
};

/** @param {string} word A choice, a role or a category, as the engine spells it. */
export const wordFor = (word) => choiceLabels[word] ?? capitalised(word);

/**
 * The path itself if it has no label.
 * @param {string} path
 * @param {boolean} alone Away from its section, so that a fabric or a group must be named.
 */
export function labelOf(path, alone = false) {
  const parts = path.replace(/\[\d+\]/g, '').split('.');
  const label = parts.map((_, i) => labels[parts.slice(i).join('.')]).find(Boolean);
  const fabric = parts.find((part, i) => i < parts.length - 1 && ['compute', 'storage', 'inband', 'oob', 'spares'].includes(part));
  const owner = parts[0] === 'groups' && !path.includes('[') && parts.length > 2 ? parts[1] : fabric && sectionLabels[fabric];
  if (!label) return path;
  return alone && owner ? `${owner}: ${/^[A-Z][a-z]/.test(label) ? label.toLowerCase() : label}` : label;
}

export const catalogHelp = 'Catalog files with servers, switches or optics that are not built in.';

export const technologyChoices = ['infiniband', 'ethernet'].map((name) => [name, wordFor(name)]);

export const fabricChoices = ['compute', 'storage', 'inband', 'oob'].map((name) => [name, wordFor(name)]);
