// The engine's side of the hook, as far as it concerns snapshots. build-engine includes this in
// sv_snapshot.c, of ioquake3 or Quake3e.
//
// The engine's own loop chooses who gets a snapshot in a frame, by their rate. Here those clients are only
// noted. After the loop the library decides for them, and then their snapshots are sent.
//
// A client starts to draw a snapshot only when the next one is about to arrive. So if the last snapshot
// turns out to need a player who was withheld, there is still time to send it again with that player.
// The client goes straight from the first sending to the second, since both have the same time.

#define SIGHTGRID_BIT(number) ((uint64_t)1 << (number))

static void SV_WriteSnapshotToClient(client_t *client, msg_t *msg);

// Quake3e stores each frame's entities once, and its snapshots point to them. ioquake3 copies each snapshot's entities to a ring.
#ifdef NUM_SNAPSHOT_FRAMES
static qboolean SV_SightgridIsStored(const clientSnapshot_t *snapshot) {
	return snapshot->frameNum - svs.lastValidFrame >= 0;
}

static entityState_t *SV_SightgridEntity(const clientSnapshot_t *snapshot, int index) {
	return snapshot->ents[index];
}

static void SV_SightgridAppend(clientSnapshot_t *snapshot, entityState_t *entity) {
	snapshot->ents[snapshot->num_entities++] = entity;
}
#else
// The copy must not overwrite the original either.
static qboolean SV_SightgridIsStored(const clientSnapshot_t *snapshot) {
	return snapshot->first_entity > svs.nextSnapshotEntities + HOOK_ENTITIES - svs.numSnapshotEntities;
}

static entityState_t *SV_SightgridEntity(const clientSnapshot_t *snapshot, int index) {
	return &svs.snapshotEntities[(snapshot->first_entity + index) % svs.numSnapshotEntities];
}

static void SV_SightgridAppend(clientSnapshot_t *snapshot, entityState_t *entity) {
	if (!snapshot->num_entities++) snapshot->first_entity = svs.nextSnapshotEntities;
	svs.snapshotEntities[svs.nextSnapshotEntities++ % svs.numSnapshotEntities] = *entity;
}
#endif

typedef struct {
	qboolean due, was_delayed;
	int times[PACKET_BACKUP]; // of its latest snapshots, by their number

	// Of its last snapshot:
	int number;
	uint64_t lacks;                      // the players whom only fog kept out
	entityState_t players[HOOK_CLIENTS]; // those, as they then were

	// The players in each second sending, by its number. Later snapshots are sent as changes from it.
	entityState_t added[PACKET_BACKUP][HOOK_CLIENTS];
} SightgridClient;

static SightgridClient sightgrid_clients[HOOK_CLIENTS];

// The players whom fog has kept out of the snapshot that is being built.
static uint64_t sightgrid_kept_out;

// The engine asks this of each entity that it is about to add to a snapshot.
static qboolean SV_SightgridWithholds(int entity, int viewer) {
	if (!sv_sightgrid || (unsigned)viewer >= HOOK_CLIENTS || !(sv_sightgrid->withheld[entity] & SIGHTGRID_BIT(viewer))) return qfalse;
	if (entity < HOOK_CLIENTS) sightgrid_kept_out |= SIGHTGRID_BIT(entity);
	return qtrue;
}

// The engine asks this before it sends a client's snapshot. If so, SV_SightgridFrame sends it instead.
static qboolean SV_SightgridDefers(const client_t *client) {
	int slot = (int)(client - svs.clients);
	if (!sv_sightgrid || slot >= HOOK_CLIENTS) return qfalse;
	sightgrid_clients[slot].due = qtrue;
	sightgrid_clients[slot].was_delayed = client->rateDelayed;
	return qtrue;
}

// Fills in a copy of a snapshot, with some of the players whom it lacks. Entities must be in order of number.
static void SV_SightgridCopy(clientSnapshot_t *copy, const clientSnapshot_t *original, const entityState_t *players, uint64_t added, entityState_t *store) {
	int index = 0;
	*copy = *original;
	copy->num_entities = 0;
	while (added || index < original->num_entities) {
		if (added && (index == original->num_entities || __builtin_ctzll(added) < SV_SightgridEntity(original, index)->number)) {
			*store = players[__builtin_ctzll(added)];
			store->event = store->eventParm = 0; // a stand-in in the same snapshot plays it
			SV_SightgridAppend(copy, store++);
			added &= added - 1;
		} else {
			SV_SightgridAppend(copy, SV_SightgridEntity(original, index++));
		}
	}
}

// Sends a client's last snapshot again, if it lacks a player whom it turns out to need.
static void SV_SightgridSendAgain(client_t *client, SightgridClient *ours) {
	enum { MOST_ENTITIES = 256 }; // that a client's game takes from a snapshot
	byte buffer[MAX_MSGLEN + 8];  // Quake3e writes a few bytes past a full message
	msg_t msg;
	int number = client->netchan.outgoingSequence, now = sv.time, then = ours->times[ours->number & PACKET_MASK];
	const clientSnapshot_t *last = &client->frames[ours->number & PACKET_MASK];
	uint64_t added;

	// The snapshot must be the last message that the client was sent. Bots are sent none.
	if (!ours->lacks || client->state != CS_ACTIVE || number != ours->number + 1 || !SV_SightgridIsStored(last)) return;
	added = ours->lacks & sv_sightgrid->needed[last->ps.clientNum];
	if (!added || last->num_entities + __builtin_popcountll(added) > MOST_ENTITIES) return;
	SV_SightgridCopy(&client->frames[number & PACKET_MASK], last, ours->players, added, ours->added[number & PACKET_MASK]);
	ours->times[number & PACKET_MASK] = then;

	// The server's commands wait for the new snapshot, since a client runs them when it reaches the one that they came with.
	MSG_Init(&msg, buffer, MAX_MSGLEN);
	msg.allowoverflow = qtrue;
	MSG_WriteLong(&msg, client->lastClientCommand);
	sv.time = then;
	SV_WriteSnapshotToClient(client, &msg);
	sv.time = now;
	if (msg.overflowed) return;
	SV_SendMessageToClient(&msg, client);

	// The new snapshot gets a number of its own only once all of this message has gone.
	while (client->netchan.unsentFragments) SV_Netchan_TransmitNextFragment(client);
}

static void SV_SightgridSend(client_t *client, SightgridClient *ours) {
	// A snapshot tells the client if its rate held the last one back, but the engine's loop has since cleared that flag.
	qboolean cleared = ours->was_delayed && !client->rateDelayed;
	uint64_t rest;

	SV_SightgridSendAgain(client, ours);
	ours->number = client->netchan.outgoingSequence;
	ours->times[ours->number & PACKET_MASK] = sv.time;
	sightgrid_kept_out = 0;
	if (cleared) client->rateDelayed = qtrue;
	SV_SendClientSnapshot(client);
	if (cleared) client->rateDelayed = qfalse;

	// A client that is still loading gets snapshots with an empty player state, which are marked as not to be drawn.
	// A second sending would lack that mark once the client is in the game.
	ours->lacks = client->state == CS_ACTIVE ? sightgrid_kept_out : 0;
	for (rest = ours->lacks; rest; rest &= rest - 1) ours->players[__builtin_ctzll(rest)] = SV_GentityNum(__builtin_ctzll(rest))->s;
}

void SV_SightgridFrame(void) {
	HookClient reports[HOOK_CLIENTS] = {{0}};
	int slot, slots = sv_maxclients->integer < HOOK_CLIENTS ? sv_maxclients->integer : HOOK_CLIENTS;
	if (!sv_sightgrid) return;
	for (slot = 0; slot < slots; slot++) {
		reports[slot].connected = svs.clients[slot].state >= CS_CONNECTED;
		reports[slot].snapshot_ms = svs.clients[slot].snapshotMsec;
		reports[slot].due = sightgrid_clients[slot].due;
		sightgrid_clients[slot].due = qfalse;
	}
	sv_sightgrid->frame(sv.time, reports);
	for (slot = 0; slot < slots; slot++)
		if (reports[slot].due && svs.clients[slot].state != CS_FREE && !(sv_sightgrid->silenced & SIGHTGRID_BIT(slot)))
			SV_SightgridSend(&svs.clients[slot], &sightgrid_clients[slot]);
}

void SV_SightgridMove(int client, int stamp) {
	if (sv_sightgrid && client < HOOK_CLIENTS)
		sv_sightgrid->moved(client, stamp, sightgrid_clients[client].times[svs.clients[client].messageAcknowledge & PACKET_MASK]);
}

// A snapshot from before a restart must not be sent again.
void SV_SightgridForgetSnapshots(void) {
	int slot;
	for (slot = 0; slot < HOOK_CLIENTS; slot++) sightgrid_clients[slot].lacks = 0;
}
