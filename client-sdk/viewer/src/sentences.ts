import type { v1 } from "@hearsay/client";

import { metresBetween, type Spot } from "./camera.js";
import { formatSeconds, formatWho, isSomebody } from "./format.js";

const compass = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
const nearM = 3;
const maxSentences = 4;

function placeWords(place: Spot | undefined, here: Spot | undefined): string {
  if (!place || !here) return "somewhere";
  const awayM = metresBetween(place, here);
  if (awayM < nearM) return "about here";
  const eighths = Math.round((4 * Math.atan2(place.y - here.y, place.x - here.x)) / Math.PI);
  return `${Math.round(awayM)} m ${compass.at(eighths)} of here`;
}

function certainty(strength: number): string {
  if (strength >= 0.7) return "I am sure of it";
  return strength >= 0.35 ? "I think so" : "I would not swear to it";
}

function sentence(claim: v1.Claim, { teller, listener }: v1.Statement, here: Spot | undefined): string {
  const name = (who: v1.Who | undefined) => {
    if (!isSomebody(who)) return "somebody";
    return who.id === listener ? "you" : who.id === teller?.id ? "me" : formatWho(who);
  };
  const { conceptName, actor, target, informant, ageS, strength } = claim;
  const whereAndWhen = `${placeWords(claim.place, here)}, ${ageS < 1 ? "just now" : `${formatSeconds(ageS)} ago`}`;
  const source = isSomebody(informant) ? ` I had it from ${name(informant)}.` : "";
  if (!conceptName) return `${source ? "I hear of" : "I saw"} ${name(actor)}, ${whereAndWhen}.${source}`;
  const against = isSomebody(target) && target.id !== actor?.id ? `, against ${name(target)}` : "";
  return `The ${conceptName.replaceAll("_", " ")}? That was ${name(actor)}${against}, ${whereAndWhen}. ${certainty(strength)}.${source}`;
}

/** A statement in plain words, for a listener who stands `here`. */
export function sentencesOf(statement: v1.Statement, here: Spot | undefined): string[] {
  if (statement.claims.length === 0) return [`I know nothing of any ${statement.topic.replaceAll("_", " ")}.`];
  // The strongest comes first, and the rest about the same person would only repeat it.
  const isFirst = (claim: v1.Claim, at: number, all: v1.Claim[]) =>
    all.findIndex((it) => it.conceptName === claim.conceptName && it.actor?.id === claim.actor?.id) === at;
  return statement.claims
    .filter(isFirst)
    .slice(0, maxSentences)
    .map((claim) => sentence(claim, statement, here));
}
