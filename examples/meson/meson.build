# meson setup build && ninja -C build
project('net', 'cpp', default_options: ['cpp_std=c++17'])

net = library('net', 'src/scale.cpp', include_directories: 'include')

ops_json = custom_target(
  'ops.json',
  output: 'ops.json',
  depfile: 'ops.d',
  command: [find_program('opextract'), '--config', files('opextract.yaml'),
            '-p', meson.global_build_root(), '--query-compiler', '--cache-dir', '@PRIVATE_DIR@',
            '--out', '@OUTPUT@', '--depfile', '@DEPFILE@', '--depfile-syntax', 'ninja'],
  build_by_default: true)
