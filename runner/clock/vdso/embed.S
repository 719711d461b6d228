/* Puts the linked stand-in vDSO in squall's own binary. */
  .section .rodata
  .globl squall_vdso_image, squall_vdso_size
  .balign 8
squall_vdso_size:
  .quad 1f - squall_vdso_image
squall_vdso_image:
  .incbin "stand_in_vdso.so"
1:
  .section .note.GNU-stack, "", @progbits
