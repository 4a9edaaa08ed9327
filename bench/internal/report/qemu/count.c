// A plugin for QEMU 7 and 8. Whenever an arm64 guest calls getppid, it prints the instructions since the last call.
// Debian has no package with QEMU's header, so the few names that are needed are declared here.
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { GETPPID = 173 };

struct block;
size_t qemu_plugin_tb_n_insns(const struct block *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *, void (*)(unsigned, void *), int, void *);
void qemu_plugin_register_vcpu_syscall_ret_cb(uint64_t, void (*)(uint64_t, unsigned, int64_t, int64_t));

int qemu_plugin_version = 1;

static atomic_ullong count;

static void executed(unsigned cpu, void *instructions) { count += (uintptr_t)instructions; }

static void translated(uint64_t id, struct block *b) {
	qemu_plugin_register_vcpu_tb_exec_cb(b, executed, 0, (void *)qemu_plugin_tb_n_insns(b));
}

static void returned(uint64_t id, unsigned cpu, int64_t call, int64_t result) {
	if (call == GETPPID) {
		dprintf(1, "%llu\n", atomic_exchange(&count, 0));
	}
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
	qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
	qemu_plugin_register_vcpu_syscall_ret_cb(id, returned);
	return 0;
}
