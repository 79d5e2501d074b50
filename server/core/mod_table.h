// Reads the tables of mods: the built-in mods.txt, and then the operator's. docs/mods.md gives their format.
#ifndef MOD_TABLE_H
#define MOD_TABLE_H

#include "mod.h"

#define OPERATORS_TABLE "sightgrid-mods.txt"

// Sets name to that of the entry that fits the running game best. If none fits, or
// any entry has a mistake, it sets fault and returns false.
bool mod_table_choose(const ModSource *source, char name[MAX_PATH], char fault[MAX_TEXT]);

// Reads an entry as the cvars now stand, and notes in the source which of them it depends on.
bool mod_table_read(ModSource *source, const char *name, Mod *mod, char fault[MAX_TEXT]);

bool mod_table_holds(const Condition *condition);

#endif
