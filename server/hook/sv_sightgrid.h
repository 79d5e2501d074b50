// The engine's side of the hook. build-engine includes this in sv_game.c, of ioquake3 or
// Quake3e. It loads sightgrid-hook.so from beside the program, and does that library's errands.
#include <dlfcn.h>
#include <stdarg.h>

// Quake3e can keep a cvar from bytecode, so two of its functions take a mask of those to keep.
#ifdef CVAR_PRIVATE
#define SIGHTGRID_NO_SECRETS , 0
#else
#define SIGHTGRID_NO_SECRETS
#endif

Hook *sv_sightgrid;

#define NUMBER(index) ((int)given[index])
#define POINTER(index) ((void *)given[index])

static intptr_t SV_SightgridServe(intptr_t call, ...) {
	intptr_t given[7];
	va_list arguments;
	int i;
	va_start(arguments, call);
	for (i = 0; i < 7; i++) given[i] = va_arg(arguments, intptr_t);
	va_end(arguments);

	switch ((int)call) {
	case G_PRINT: Com_Printf("%s", (char *)POINTER(0)); break;
	case G_CVAR_REGISTER: Cvar_Register(POINTER(0), POINTER(1), POINTER(2), NUMBER(3) SIGHTGRID_NO_SECRETS); break;
	case G_CVAR_UPDATE: Cvar_Update(POINTER(0) SIGHTGRID_NO_SECRETS); break;
	case G_CVAR_SET: Cvar_Set(POINTER(0), POINTER(1)); break;
	case G_CVAR_VARIABLE_STRING_BUFFER: Cvar_VariableStringBuffer(POINTER(0), POINTER(1), NUMBER(2)); break;
	case G_ARGV: Cmd_ArgvBuffer(NUMBER(0), POINTER(1), NUMBER(2)); break;
	case G_FS_FOPEN_FILE: return FS_FOpenFileByMode(POINTER(0), POINTER(1), (fsMode_t)NUMBER(2));
	case G_FS_READ: return FS_Read(POINTER(0), NUMBER(1), NUMBER(2));
	case G_FS_WRITE: return FS_Write(POINTER(0), NUMBER(1), NUMBER(2));
	case G_FS_FCLOSE_FILE: FS_FCloseFile(NUMBER(0)); break;
	case G_FS_GETFILELIST: return FS_GetFileList(POINTER(0), POINTER(1), POINTER(2), NUMBER(3));
	case G_LOCATE_GAME_DATA: sv.num_entities = NUMBER(1); break; // the library changes nothing else
	case G_SEND_SERVER_COMMAND: SV_GameSendServerCommand(NUMBER(0), POINTER(1)); break;
	case G_SET_CONFIGSTRING: SV_SetConfigstring(NUMBER(0), POINTER(1)); break;
	case G_GET_CONFIGSTRING: SV_GetConfigstring(NUMBER(0), POINTER(1), NUMBER(2)); break;
	case G_GET_USERINFO: SV_GetUserinfo(NUMBER(0), POINTER(1), NUMBER(2)); break;
	case G_TRACE: SV_Trace(POINTER(0), POINTER(1), POINTER(2), POINTER(3), POINTER(4), NUMBER(5), NUMBER(6), qfalse); break;
	case G_IN_PVS: return SV_inPVS(POINTER(0), POINTER(1));
	case G_LINKENTITY: SV_LinkEntity(POINTER(0)); break;
	case G_UNLINKENTITY: SV_UnlinkEntity(POINTER(0)); break;
	default: Com_Error(ERR_DROP, "sightgrid-hook.so needs call %d: run build-engine again", (int)call);
	}
	return 0;
}

#undef NUMBER
#undef POINTER

static void SV_SightgridLoad(void) {
	static qboolean tried;
	void *library;
	if (tried) return;
	tried = qtrue;
	library = dlopen("$ORIGIN/sightgrid-hook.so", RTLD_NOW);
	sv_sightgrid = library ? dlsym(library, "sightgrid_hook_2") : NULL;
	if (!sv_sightgrid) {
		Com_Printf("sightgrid: no fog: %s\n", dlerror());
		return;
	}
	sv_sightgrid->attach(SV_SightgridServe);
	Cmd_AddCommand("sightgrid", sv_sightgrid->command);
}

// build-engine gives the engine's own SV_GameSystemCalls this name.
static intptr_t SV_StockSystemCalls(intptr_t *args);

static intptr_t SV_GameSystemCalls(intptr_t *args) {
	int call = (int)args[0];
	intptr_t result;
	if (call != G_LOCATE_GAME_DATA && call != G_FS_FOPEN_FILE && call != G_FS_FCLOSE_FILE && call != G_SEND_SERVER_COMMAND &&
		call != G_CVAR_REGISTER)
		return SV_StockSystemCalls(args);

	result = SV_StockSystemCalls(args);
	SV_SightgridLoad();
	if (!sv_sightgrid) return result;
	if (call == G_LOCATE_GAME_DATA)
		sv_sightgrid->overhear(call, (intptr_t)sv.gentities, args[2], args[3], (intptr_t)sv.gameClients, args[5]);
	else if (call == G_FS_FOPEN_FILE)
		sv_sightgrid->overhear(call, (intptr_t)VMA(1), (intptr_t)VMA(2), args[3], 0, 0);
	else if (call == G_SEND_SERVER_COMMAND)
		sv_sightgrid->overhear(call, args[1], (intptr_t)VMA(2), 0, 0, 0);
	else if (call == G_CVAR_REGISTER)
		sv_sightgrid->overhear(call, 0, (intptr_t)VMA(2), 0, 0, 0);
	else
		sv_sightgrid->overhear(call, args[1], 0, 0, 0, 0);
	return result;
}

void SV_SightgridStart(int same_map) {
	SV_SightgridForgetSnapshots();
	if (sv_sightgrid) sv_sightgrid->start(sv.time, same_map);
}

void SV_SightgridStop(void) {
	if (sv_sightgrid) sv_sightgrid->stop();
}
