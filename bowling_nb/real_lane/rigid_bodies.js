// The twin of `_native_world` in rigid_bodies.py, for Rapier's browser build.

/** @typedef {[number, number, number]} Vector */
/**
 * @typedef {object} Body As in rigid_bodies.py.
 * @property {[shape: string, size: number[], centre: Vector][]} parts
 * @property {number} friction
 * @property {number} restitution
 * @property {Vector} position
 * @property {number} mass
 * @property {Vector} centre_of_mass
 * @property {Vector} inertia
 * @property {Vector} velocity
 * @property {Vector} spin
 */

const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };
const UPRIGHT = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 }; // Its own shapes lie along y.
const KEEP_ALL = { filterContactPair: () => 1, filterIntersectionPair: () => true };

/** @param {Vector} vector */
const xyz = ([x, y, z]) => ({ x, y, z });

/** @param {any} rapier The library, once it has started. */
export function worlds(rapier) {
  /** @type {(scene: string, lowest: number, farthest: number) => World} */
  return (scene, lowest, farthest) => new World(rapier, JSON.parse(scene), lowest, farthest);
}

class World {
  #world;
  #events;
  #bodies;
  #hasLeft;

  /**
   * @param {any} rapier
   * @param {{bodies: Body[], gravity: number, solver: any, softest_knock: number}} scene
   * @param {number} lowest
   * @param {number} farthest
   */
  constructor(rapier, { bodies, gravity, solver, softest_knock }, lowest, farthest) {
    const world = new rapier.World(xyz([0, 0, -gravity]));
    Object.assign(world.integrationParameters, {
      numSolverIterations: solver.num_solver_iterations,
      lengthUnit: solver.length_unit,
      maxCcdSubsteps: solver.max_ccd_substeps,
      dt: 1e-6,
    });
    // This build has no switch for recycling, but it never recycles a contact that has a hook.
    const hooks = solver.contact_recycling ? 0 : rapier.ActiveHooks.FILTER_CONTACT_PAIRS;
    const live = bodies.map((body, number) => {
      const made = world.createRigidBody(rigidBody(rapier, body).setUserData(number));
      for (const collider of colliders(rapier, body)) {
        collider.setActiveHooks(hooks).setContactForceEventThreshold(softest_knock);
        world.createCollider(collider, made);
      }
      return made;
    });
    world.step(); // Finding its first contacts would wake a body.
    for (const [number, { mass, velocity }] of bodies.entries()) {
      if (mass && !velocity.some(Boolean)) live[number].sleep();
    }
    this.#world = world;
    this.#events = new rapier.EventQueue(false);
    this.#bodies = bodies;
    this.#hasLeft = (/** @type {{y: number, z: number}} */ { y, z }) => z < lowest || y > farthest;
  }

  /**
   * @param {number} steps
   * @param {number} step Seconds.
   * @returns {string} JSON: each moving body's number, pose and speed; those gone; and the knocks.
   */
  advance(steps, step) {
    const world = this.#world;
    world.timestep = step;
    for (let n = 0; n < steps; n++) world.step(this.#events, KEEP_ALL);
    /** @type {any[][]} */
    const [active, moving, gone, knocks] = [[], [], [], []];
    const owner = (/** @type {number} */ handle) => world.getCollider(handle).parent().userData;
    this.#events.drainContactForceEvents((/** @type {any} */ event) => {
      const impulse = event.totalForceMagnitude() * step;
      knocks.push([owner(event.collider1()), owner(event.collider2()), impulse]);
    });
    world.forEachActiveRigidBody((/** @type {any} */ body) => active.push(body));
    for (const body of active) {
      const [at, { x, y, z, w }, number] = [body.translation(), body.rotation(), body.userData];
      if (this.#hasLeft(at)) {
        world.removeRigidBody(body);
        gone.push(number);
      } else {
        moving.push([number, [at.x, at.y, at.z, x, y, z, w], speed(body, this.#bodies[number])]);
      }
    }
    return JSON.stringify([moving, gone, knocks]);
  }

  /** WebAssembly's memory has no garbage collector. */
  free() {
    this.#world.free();
    this.#events.free();
  }
}

/** The root mean square over the body. @param {any} body @param {Body} given */
function speed(body, { mass }) {
  const [v, { x, y, z }, i] = [body.linvel(), body.angvel(), body.effectiveAngularInertia()];
  const spin =
    i.m11 * x * x +
    i.m22 * y * y +
    i.m33 * z * z +
    2 * (i.m12 * x * y + i.m13 * x * z + i.m23 * y * z);
  return Math.sqrt(v.x ** 2 + v.y ** 2 + v.z ** 2 + spin / mass);
}

/** @param {any} rapier @param {Body} body */
function rigidBody(rapier, body) {
  if (!body.mass) return rapier.RigidBodyDesc.fixed().setTranslation(...body.position);
  return rapier.RigidBodyDesc.dynamic()
    .setAdditionalMassProperties(body.mass, xyz(body.centre_of_mass), xyz(body.inertia), UNTURNED)
    .setTranslation(...body.position)
    .setLinvel(...body.velocity)
    .setAngvel(xyz(body.spin));
}

/** @param {any} rapier @param {Body} body */
function colliders(rapier, { parts, mass, friction, restitution }) {
  const { ColliderDesc, CoefficientCombineRule, ActiveEvents } = rapier;
  let pieces = parts.map(([shape, size, centre]) =>
    ColliderDesc[shape](...size)
      .setTranslation(...centre)
      .setRotation(["cylinder", "capsule"].includes(shape) ? UPRIGHT : UNTURNED),
  );
  if (mass && pieces.length > 1) {
    const each = (/** @type {string} */ name) => pieces.map((piece) => piece[name]);
    pieces = [ColliderDesc.compound(each("shape"), each("translation"), each("rotation"))];
  }
  return pieces.map((piece) =>
    piece
      .setDensity(0)
      .setFriction(friction)
      .setFrictionCombineRule(CoefficientCombineRule.Multiply)
      .setRestitution(restitution)
      .setRestitutionCombineRule(CoefficientCombineRule.Multiply)
      .setActiveEvents(ActiveEvents.CONTACT_FORCE_EVENTS),
  );
}
