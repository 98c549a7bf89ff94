using System;
using System.Collections.Generic;
using Esker;

sealed class Wire : ILink
{
    public Action<byte[], int> Deliver;
    public Action Closed;

    public void Send(byte[] message, int count) { Deliver(message, count); }

    public void Close() { Closed?.Invoke(); }
}

/// <summary>An authority and its players, in one process.</summary>
sealed class Table : IDisposable
{
    public readonly World World = Fixtures.MakeHills();
    public readonly Authority Authority;
    readonly List<Player> players = new List<Player>();

    public Table(AuthorityOptions options = default(AuthorityOptions)) { Authority = new Authority(World, options); }

    /// <summary>Connected, but not yet admitted.</summary>
    public Player Seat(string token)
    {
        var player = new Player { Client = Client.Create(token, new WorldOptions { Threads = 1 }) };
        players.Add(player);
        Connect(player);
        player.Client.Follow(new WorldRect(-60, -60, 60, 60));
        return player;
    }

    public Player Join(string token)
    {
        Player player = Seat(token);
        Await(player, EventKind.Synced);
        player.World = player.Client.OpenWorld();
        return player;
    }

    public void Connect(Player player)
    {
        player.Down = new Wire { Deliver = (message, count) => player.Client.Receive(message, count) };
        ulong connection = player.Connection = Authority.Connect(player.Down);
        player.Up = new Wire { Deliver = (message, count) => Authority.Receive(connection, message, count) };
        player.Client.Connect(player.Up);
    }

    public void RunUntil(Func<bool> done)
    {
        Expect.Eventually(() =>
        {
            Authority.Update();
            foreach (Player player in players)
                while (player.Client.Poll(out ClientEvent next)) player.Events.Enqueue(next);
            return done();
        });
    }

    /// <summary>Passes over events of other kinds.</summary>
    public ClientEvent Await(Player player, EventKind kind)
    {
        var found = default(ClientEvent);
        RunUntil(() =>
        {
            while (player.Events.Count > 0)
                if ((found = player.Events.Dequeue()).Kind == kind) return true;
            return false;
        });
        return found;
    }

    public void Dispose()
    {
        Authority.Dispose();
        World.Dispose();
        foreach (Player player in players)
        {
            player.Client.Dispose();
            player.World?.Dispose();
        }
    }
}

sealed class Player
{
    public readonly Queue<ClientEvent> Events = new Queue<ClientEvent>();
    public Client Client;
    public World World;
    public ulong Connection;
    public Wire Up, Down;
}
