project('pair', 'c', default_options: ['werror=true'])

cc = meson.get_compiler('c')
assert(cc.has_argument('-Wshadow') and not cc.has_argument('-Wnonesuch'))
flags = ['-DLONG_SIZE=@0@'.format(cc.sizeof('long'))]
if cc.has_function('no_such_function')
  flags += '-DHAVE_NO_SUCH_FUNCTION'
endif

pair = static_library('pair', 'pair.c', dependencies: cc.find_library('m'))
executable('program', 'main.c', c_args: flags, link_with: pair)
