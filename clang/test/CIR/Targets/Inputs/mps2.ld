/* Arm's MPS2 boards have 4 MB of RAM at zero, into which qemu loads the file. */
SECTIONS {
  .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
  .ARM.exidx : { *(.ARM.exidx*) }
  .data : { *(.data*) }
  .bss : { *(.bss*) *(COMMON) }
  end = ALIGN(8);
  stackTop = 0x400000;
}
