import type { Struct } from './layout.js';

export interface MessageType {
  name: string;
  fields: Struct;
}

const identity: Struct = { id: 'int64', api_id: 'int64' };

const imu: Struct = {
  quaternion: ['float32', 4],
  gyroscope: ['float32', 3],
  accelerometer: ['float32', 3],
  rpy: ['float32', 3],
  temperature: 'uint8',
};

const motor: Struct = {
  mode: 'uint8',
  q: 'float32',
  dq: 'float32',
  ddq: 'float32',
  tau_est: 'float32',
  q_raw: 'float32',
  dq_raw: 'float32',
  ddq_raw: 'float32',
  temperature: 'uint8',
  lost: 'uint32',
  reserve: ['uint32', 2],
};

export const requestType: MessageType = {
  name: 'unitree_api::msg::dds_::Request_',
  fields: {
    header: { identity, lease: { id: 'int64' }, policy: { priority: 'int32', noreply: 'bool' } },
    parameter: 'string',
    binary: 'bytes',
  },
};

// What is only ever read is declared up to the last field needed, and CycloneDDS skips the rest. Unitree's SDK and
// its ROS 2 package end SportModeState differently, and this reads both.

export const responseType: MessageType = {
  name: 'unitree_api::msg::dds_::Response_',
  fields: { header: { identity, status: { code: 'int32' } }, data: 'string' },
};

export const sportStateType: MessageType = {
  name: 'unitree_go::msg::dds_::SportModeState_',
  fields: {
    stamp: { sec: 'int32', nanosec: 'uint32' },
    error_code: 'uint32',
    imu_state: imu,
    mode: 'uint8',
    progress: 'float32',
    gait_type: 'uint8',
    foot_raise_height: 'float32',
    position: ['float32', 3],
    body_height: 'float32',
    velocity: ['float32', 3],
    yaw_speed: 'float32',
    range_obstacle: ['float32', 4],
  },
};

export const lowStateType: MessageType = {
  name: 'unitree_go::msg::dds_::LowState_',
  fields: {
    head: ['uint8', 2],
    level_flag: 'uint8',
    frame_reserve: 'uint8',
    sn: ['uint32', 2],
    version: ['uint32', 2],
    bandwidth: 'uint16',
    imu_state: imu,
    motor_state: [motor, 20],
    bms_state: { version_high: 'uint8', version_low: 'uint8', status: 'uint8', soc: 'uint8' },
  },
};
