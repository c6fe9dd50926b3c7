//! Adding, changing and removing pools and projections.

use std::sync::Arc;

use crate::Result;
use crate::error::ensure;
use crate::project::{BIAS, Network, PerWeight, Pool, Project, Projection, Role};

impl Project {
    /// A layered network from a short form such as `8-3-8`. An end that keeps its size keeps its settings.
    pub fn set_layers(&mut self, short_form: &str) -> Result<()> {
        let mut network = Network::from_short_form(short_form)?;
        for pool in &mut network.pools {
            let Some(old) = self.network.pool(&pool.name).filter(|old| old.role == pool.role) else {
                continue;
            };
            pool.scale = old.scale;
            if old.units == pool.units {
                pool.clone_from(old);
            } else if pool.role == Role::Hidden {
                pool.activation = old.activation;
            }
        }
        for projection in &mut network.projections {
            projection.lrate =
                self.network.projection(&projection.from, &projection.to).and_then(|p| p.lrate);
        }
        self.set_network(network)
    }

    /// Adds a pool after the last of its kind, connected to its neighbours.
    pub fn add_pool(&mut self, role: Role) -> Result<()> {
        let mut network = Network::clone(&self.network);
        let at = network.pools.iter().rposition(|pool| pool.role as u8 <= role as u8).map_or(0, |at| at + 1);
        let first_computed =
            network.pools.iter().find(|pool| pool.role.computes()).cloned().unwrap_or_default();
        let first_output =
            network.pools_of(Role::Output).next().map_or(String::new(), |pool| pool.name.clone());
        let feeders: Vec<String> = match network.pools_of(Role::Hidden).last() {
            Some(hidden) => vec![hidden.name.clone()],
            None => network.pools.iter().filter(|p| !p.role.computes()).map(|p| p.name.clone()).collect(),
        };
        let name = network.unused_name(role.name());
        let mut pool = Pool::new(&name, role, if role == Role::Hidden { 2 } else { 1 });
        if role == Role::Context {
            (pool.units, pool.copies) = (first_computed.units, Some(first_computed.name.clone()));
        }
        network.pools.insert(at, pool);
        let mut connect = |from: &str, to: &str| network.projections.push(Projection::new(from, to));
        if role.computes() {
            connect(BIAS, &name);
            feeders.iter().for_each(|from| connect(from, &name));
        }
        match role {
            Role::Input | Role::Context => connect(&name, &first_computed.name),
            Role::Hidden => connect(&name, &first_output),
            Role::Output => {}
        }
        self.set_network(network)
    }

    /// Replaces a pool's name, size and settings. A context pool takes the size of the pool that it copies.
    pub fn set_pool(&mut self, name: &str, pool: Pool) -> Result<()> {
        let mut network = Network::clone(&self.network);
        let at = network.position(name)?;
        ensure!(
            pool.role == network.pools[at].role,
            "role",
            "a pool keeps its role; add another pool instead"
        );
        let follow = |reference: &mut String| {
            if reference == name {
                reference.clone_from(&pool.name);
            }
        };
        network.pools[at] = pool.clone();
        network.pools.iter_mut().flat_map(|pool| &mut pool.copies).for_each(follow);
        network.projections.iter_mut().flat_map(|p| [&mut p.from, &mut p.to]).for_each(follow);
        Arc::make_mut(&mut self.start).iter_mut().flat_map(|m| [&mut m.from, &mut m.to]).for_each(follow);
        // The patterns find the pool under its new name.
        Arc::make_mut(&mut self.network).pools[at].name.clone_from(&pool.name);
        network.tidy();
        self.set_network(network)
    }

    /// Removes a pool and its projections. A pool that only it fed is then fed by what fed it.
    pub fn remove_pool(&mut self, name: &str) -> Result<()> {
        let (old, mut network) = (&self.network, Network::clone(&self.network));
        network.pools.remove(old.position(name)?);
        for Pool { name: context, copies, .. } in &network.pools {
            let copied = copies.as_deref() == Some(name);
            ensure!(
                !copied,
                "pool",
                "\"{context}\" copies \"{name}\"; remove it or change what it copies first"
            );
        }
        network.projections.retain(|projection| projection.from != name && projection.to != name);
        for Projection { to, .. } in old.projections.iter().filter(|projection| projection.from == name) {
            if network.senders(to).next().is_none() {
                network.projections.extend(old.senders(name).map(|from| Projection::new(from, to)));
            }
        }
        self.set_network(network)
    }

    /// Adds a projection, or replaces the one between the same pools. One that joins a link takes on the
    /// link's settings, and one that is in a link passes its own on to the others.
    pub fn set_projection(&mut self, mut projection: Projection) {
        let old = self.network.projection(&projection.from, &projection.to).cloned().unwrap_or_default();
        let link = projection.link.clone().filter(|link| matches!(link, PerWeight::All(_)));
        let linked = |other: &Projection| link.is_some() && other.link == link;
        let between = |ends: &Projection, settings: &Projection| Projection {
            from: ends.from.clone(),
            to: ends.to.clone(),
            ..settings.clone()
        };
        if let Some(member) = self.network.projections.iter().find(|other| linked(other) && !linked(&old)) {
            projection = between(&projection, member);
        }
        let joins = self.network.projections.iter().any(linked) && !linked(&old);
        let redrawn = !joins && (projection.weights != old.weights || projection.sign != old.sign);

        let mut projections = self.network.projections.clone();
        if old.to.is_empty() {
            projections.push(projection.clone());
        }
        for other in &mut projections {
            let is_itself = other.from == projection.from && other.to == projection.to;
            if is_itself || linked(other) {
                *other = between(other, &projection);
                if redrawn {
                    self.forget_weights(&other.from, &other.to);
                }
            }
        }
        Arc::make_mut(&mut self.network).projections = projections;
    }

    pub fn remove_projection(&mut self, from: &str, to: &str) {
        Arc::make_mut(&mut self.network).projections.retain(|p| p.from != from || p.to != to);
    }
}

impl Network {
    /// Makes context pools, labels and images fit after a change of size.
    pub(crate) fn tidy(&mut self) {
        for at in 0..self.pools.len() {
            if let Some(copied) = self.pools[at].copies.as_ref().and_then(|name| self.pool(name)) {
                self.pools[at].units = copied.units;
            }
            self.pools[at].tidy();
        }
    }
}
