// A plugin for QEMU 7 that counts the instructions which a program runs, in all its
// threads, and prints the total to standard error. Debian ships no header for QEMU's
// plugins, so the few calls that this needs are declared here.
#include <inttypes.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>

struct block; // a run of instructions with no branch before its end
size_t qemu_plugin_tb_n_insns(const struct block *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t id, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *, void (*)(unsigned thread, void *), int flags, void *);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*)(uint64_t id, void *), void *);

int qemu_plugin_version = 1;
static _Atomic uint64_t total;

static void on_run(unsigned, void *length) { total += (uintptr_t)length; }
static void on_exit(uint64_t, void *) { fprintf(stderr, "instructions %" PRIu64 "\n", total); }

static void on_translation(uint64_t, struct block *block) {
	qemu_plugin_register_vcpu_tb_exec_cb(block, on_run, 0, (void *)qemu_plugin_tb_n_insns(block));
}

int qemu_plugin_install(uint64_t id, const void *, int, char **) {
	qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
	qemu_plugin_register_atexit_cb(id, on_exit, NULL);
	return 0;
}
